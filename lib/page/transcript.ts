import { findOverlap } from '../conversation/stitch';
import type { ShownTurn } from '../sites/page-contract';

export interface Remembered {
  turns: ShownTurn[];
  /** False when the earlier turns had to be given up, since nothing links them to the end of the chat. */
  joined: boolean;
}

function same(ours: ShownTurn, theirs: ShownTurn): boolean {
  return ours.text === theirs.text;
}

/**
 * Sites unmount what scrolls away, so the turns seen so far are joined with the ones on show. The result is always
 * one unbroken run, and keeps the end of the chat: a note that took the middle for the end would mislead.
 */
export function rememberTurns(seen: ShownTurn[], shown: ShownTurn[], atEnd: boolean): Remembered {
  if (!seen.length || !shown.length) return { turns: seen.length ? seen : shown, joined: true };
  const offset = findOverlap(seen, shown, same)?.offset;
  // One match may be chance, as with two turns that both say "Go on". Only the newest turn may still change.
  const agrees = (turn: ShownTurn, place: number): boolean =>
    place >= seen.length - 1 || same(seen[place] ?? turn, turn);
  // At the end the page has the last word on all but how it begins: a turn may have been edited or deleted.
  const checked = atEnd ? shown.slice(0, 2) : shown;
  if (
    offset === undefined ||
    (!(atEnd && offset <= 0) && !checked.every((turn, index) => agrees(turn, offset + index)))
  ) {
    return { turns: atEnd ? shown : seen, joined: !atEnd };
  }
  const after = atEnd ? [] : seen.slice(offset + shown.length);
  return { turns: [...seen.slice(0, Math.max(0, offset)), ...shown, ...after], joined: true };
}
