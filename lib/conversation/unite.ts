/** Joins two readings of one chat that were taken at different times. */
import { contentHash } from './hash';
import type { Message } from './model';

/** The page names a turn after the one above it, so the first turn of a reading can have another id elsewhere. */
function saysTheSame(first: Message | undefined, second: Message | undefined): boolean {
  return Boolean(first && second && first.role === second.role && contentHash(first) === contentHash(second));
}

/** Where each message that both have stands in either, in order. */
function sharedPlaces(older: Message[], newer: Message[]): [number, number][] {
  const places = new Map(older.map(({ id }, place) => [id, place]));
  const shared: [number, number][] = [];
  for (const [place, { id }] of newer.entries()) {
    const there = places.get(id) ?? -1;
    if (there > (shared.at(-1)?.[0] ?? -1)) shared.push([there, place]);
  }
  const [there = 0, place = 0] = shared[0] ?? [];
  return saysTheSame(older[there - 1], newer[place - 1]) ? [[there - 1, place - 1], ...shared] : shared;
}

/**
 * Every message of both, but for the end of the older one where the newer has gone another way. Readings that share
 * nothing follow each other. A reading's first message keeps its lack of a parent, which marks the gap before it.
 */
export function unite(older: Message[], newer: Message[]): Message[] {
  const runs: Message[][] = [];
  let [nextOlder, nextNewer] = [0, 0];
  for (const [there, place] of sharedPlaces(older, newer)) {
    const [old, own] = [older[there], newer[place]] as [Message, Message];
    const both = own.parent === null ? { ...own, id: old.id, parent: old.parent } : own;
    runs.push(older.slice(nextOlder, there), newer.slice(nextNewer, place), [both]);
    [nextOlder, nextNewer] = [there + 1, place + 1];
  }
  const forks = nextNewer > 0 && newer[nextNewer]?.parent === newer[nextNewer - 1]?.id;
  return [...runs.flat(), ...(forks ? [] : older.slice(nextOlder)), ...newer.slice(nextNewer)];
}

/** Whether messages may be missing between these. */
export function hasGap(messages: Message[]): boolean {
  return messages.some(({ parent }, place) => place > 0 && parent === null);
}
