/**
 * The note writer makes most edits again by itself. This makes the rest, such as a line above the note or a changed
 * close, and names those that have no place any more.
 */
import { hunksBetween } from '../../note/hunks';

export interface LostEdit {
  change: 'added' | 'removed';
  line: string;
}

/** Shorter lines, such as a closing brace, occur inside others by chance. */
const DISTINCT_CHARS = 8;

/** The writer gives an added line a bullet. */
function wordsOf(line: string): string {
  return line.replace(/^\s*[-*] /, '').trim();
}

function onlyPlace(lines: string[], line: string | undefined): number | undefined {
  const index = line?.trim() ? lines.indexOf(line) : -1;
  return index >= 0 && index === lines.lastIndexOf(line as string) ? index : undefined;
}

function lostEdits(written: string, edited: string, result: string): LostEdit[] {
  const linesOf = (text: string): Set<string> => new Set(text.split('\n').flatMap((line) => wordsOf(line) || []));
  const [before, after, now] = [linesOf(written), linesOf(edited), linesOf(result)];
  const isBack = (line: string): boolean =>
    now.has(line) || (line.length >= DISTINCT_CHARS && !edited.includes(line) && result.includes(line));
  const added = [...after].filter((line) => !before.has(line) && !result.includes(line));
  // Headings come and go with what stands under them.
  const removed = [...before].filter((line) => !after.has(line) && !/^#+ §/.test(line) && isBack(line));
  return [
    ...added.map((line): LostEdit => ({ change: 'added', line })),
    ...removed.map((line): LostEdit => ({ change: 'removed', line })),
  ];
}

export function carryEdits(written: string, edited: string, rewritten: string): { text: string; lost: LostEdit[] } {
  const lines = rewritten.split('\n');
  const editedLines = edited.split('\n');
  const kept = new Set(editedLines);
  const hunks = hunksBetween(written.split('\n'), editedLines);
  for (const [index, { removed, added, before }] of hunks.entries()) {
    const lingering = removed.filter((line) => !kept.has(line) && !/^##+ §/.test(line));
    const places = lingering.flatMap((line) => onlyPlace(lines, line) ?? []).sort((a, b) => b - a);
    for (const place of places) lines.splice(place, 1);
    if (added.every((line) => rewritten.includes(wordsOf(line)))) continue;
    // A change to a line that is gone would contradict whatever stands there now.
    if (!places.length && lingering.some((line) => line.trim())) continue;
    const anchor = onlyPlace(
      lines,
      before.findLast((line) => line.trim()),
    );
    const place = places.at(-1) ?? (index === 0 ? 0 : anchor === undefined ? undefined : anchor + 1);
    const missing = added.filter((line) => wordsOf(line).length < DISTINCT_CHARS || !rewritten.includes(wordsOf(line)));
    if (place !== undefined) lines.splice(place, 0, ...missing);
  }
  const text = lines.join('\n');
  return { text, lost: lostEdits(written, edited, text) };
}
