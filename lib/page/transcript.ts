import { findOverlap, stitch } from '../conversation/stitch';
import type { ShownTurn } from '../sites/page-contract';

/** Sites unmount what scrolls away, so the turns seen so far are joined with the ones on show. */
export function rememberTurns(seen: ShownTurn[], shown: ShownTurn[]): { turns: ShownTurn[]; joined: boolean } {
  const overlap = findOverlap(seen, shown, (ours, theirs) => ours.text === theirs.text);
  if (overlap) return { turns: stitch(seen, shown, overlap), joined: true };
  // With a gap between them, their order is unknown.
  return { turns: shown.length >= seen.length ? shown : seen, joined: !seen.length || !shown.length };
}
