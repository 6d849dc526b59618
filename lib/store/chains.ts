import type { HandoffRow } from './notes';

/** Each linked chat's chain: every chat joined to it by handoffs, in the order in which they began. */
export function chainsOf(links: readonly HandoffRow[]): Map<string, string[]> {
  const chains = new Map<string, string[]>();
  for (const { from, to } of links.toSorted((a, b) => a.createdAt - b.createdAt)) {
    if (!to) continue;
    const chain = [...new Set([...(chains.get(from) ?? [from]), ...(chains.get(to) ?? [to])])];
    for (const chat of chain) chains.set(chat, chain);
  }
  return chains;
}
