import { diffArrays } from 'diff';

export interface Hunk {
  removed: string[];
  added: string[];
  /** The unchanged lines before it. */
  before: string[];
}

/** The first hunk is what changed above every unchanged line. It and the last may hold no change. */
export function hunksBetween(written: string[], edited: string[], same?: (a: string, b: string) => boolean): Hunk[] {
  const hunks: Hunk[] = [{ removed: [], added: [], before: [] }];
  for (const { added, removed, value } of diffArrays(written, edited, { comparator: same })) {
    if (added || removed) hunks.at(-1)?.[added ? 'added' : 'removed'].push(...value);
    else hunks.push({ removed: [], added: [], before: value });
  }
  return hunks;
}
