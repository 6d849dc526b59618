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
  if (offset === undefined) return atEnd ? { turns: shown, joined: false } : { turns: seen, joined: true };
  const before = seen.slice(0, Math.max(0, offset));
  // At the end the page has the last word: a turn may have been edited or deleted.
  if (atEnd) return { turns: [...before, ...shown], joined: true };
  // Elsewhere one match may be chance, as with two turns that both say "Go on". Only the newest may still change.
  const agrees = shown.every(
    (turn, index) => offset + index >= seen.length - 1 || same(seen[offset + index] ?? turn, turn),
  );
  return { turns: agrees ? [...before, ...shown, ...seen.slice(offset + shown.length)] : seen, joined: true };
}
