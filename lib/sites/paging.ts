import { activeBranch } from '../conversation/branch';
import type { ChatFacts, Message } from '../conversation/model';
import type { HistoryPage } from './background-contract';
import { ensure } from './json';

/** Returns a check to run on each cursor, so that a site that repeats one cannot keep us asking. */
export function cursorGuard(): (cursor: string | undefined) => string {
  const seen = new Set<string>();
  return (cursor) => {
    ensure(cursor && !seen.has(cursor));
    seen.add(cursor);
    return cursor.toWellFormed();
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

export interface TreePage extends ChatFacts {
  /** Some messages of any branch. */
  tree: Message[];
  leaf?: string;
  /** For the next older page. */
  cursor?: string;
}

/** Follows the active branch upwards through a tree that comes in pages, newest first. */
export async function* branchPages(load: (cursor?: string) => Promise<TreePage>): AsyncGenerator<HistoryPage> {
  const unseen = cursorGuard();
  let { tree, leaf, cursor, ...facts } = await load();
  ensure(tree.some(({ id }) => id === leaf));
  for (;;) {
    const messages = activeBranch(tree, leaf);
    const parent = messages[0] ? messages[0].parent : leaf;
    if (messages.length) yield { ...facts, messages, reachesStart: !parent };
    if (!parent || !cursor) return;
    const older = await load(unseen(cursor));
    const given = new Set(messages);
    tree = [...older.tree, ...tree.filter((message) => !given.has(message))];
    leaf = parent;
    cursor = older.cursor;
  }
}

/** Every item of a list whose pages cannot be asked for newest first. */
export async function allPages(
  load: (cursor?: string) => Promise<[unknown[], string | undefined]>,
): Promise<unknown[]> {
  const unseen = cursorGuard();
  let [items, cursor] = await load();
  while (cursor) {
    const [more, next] = await load(unseen(cursor));
    items = items.concat(more);
    cursor = next;
  }
  return items;
}
