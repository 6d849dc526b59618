import { activeBranch } from '../conversation/branch';
import type { Message } from '../conversation/model';
import { ensure } from './json';

/** Returns a check to run on each cursor, so that a site that repeats one cannot keep us asking. */
export function cursorGuard(): (cursor: string | undefined) => string {
  const seen = new Set<string>();
  return (cursor) => {
    ensure(cursor && !seen.has(cursor));
    seen.add(cursor);
    return cursor;
  };
}

export function uniqueById<Item extends { id: string }>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

/** The branch that ends at `leaf`, or at the last message where the site names no leaf that exists. */
export function branchTo(tree: readonly Message[], leaf: string | undefined): Message[] {
  const named = activeBranch(tree, leaf);
  const [first, ...rest] = named.length ? named : activeBranch(tree, tree.at(-1)?.id);
  ensure(first);
  return [{ ...first, parent: null }, ...rest];
}
