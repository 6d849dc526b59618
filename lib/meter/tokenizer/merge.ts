import { LONGEST_RUN } from './pieces';
import { indexVocabulary, NO_TOKEN, type RankOf } from './ranks';

export const MOST_BYTES = (2 * LONGEST_RUN + 4) * 4;

const encoder = new TextEncoder();
const bytes = new Uint8Array(MOST_BYTES);
/** Where each token starts, and the rank that it would have if joined to the next. */
const starts = new Int32Array(MOST_BYTES + 1);
const joined = new Int32Array(MOST_BYTES + 1);

let index: RankOf | undefined;

function rankOf(start: number, end: number): number {
  index ??= indexVocabulary();
  return index(bytes, start, end);
}

/** One step of merging: the new token's rank, and the offsets in `bytes` at which its two halves start. */
export type OnMerge = (rank: number, left: number, right: number, bytes: Uint8Array) => void;

/** The number of o200k tokens in a piece, by byte-pair merging. */
export function countPiece(piece: string, onMerge?: OnMerge): number {
  let count = encoder.encodeInto(piece, bytes).written;
  if (!onMerge && rankOf(0, count) !== NO_TOKEN) return 1;
  for (let at = 0; at <= count; at++) starts[at] = at;
  for (let at = 0; at < count - 1; at++) joined[at] = rankOf(at, at + 2);
  while (count > 1) {
    let best = 0;
    let lowest = NO_TOKEN;
    for (let at = 0; at < count - 1; at++) {
      if ((joined[at] as number) >= lowest) continue;
      best = at;
      lowest = joined[at] as number;
    }
    if (lowest === NO_TOKEN) break;
    onMerge?.(lowest, starts[best] as number, starts[best + 1] as number, bytes);
    for (let at = best + 1; at < count; at++) {
      starts[at] = starts[at + 1] as number;
      joined[at] = joined[at + 1] as number;
    }
    count--;
    if (best < count - 1) joined[best] = rankOf(starts[best] as number, starts[best + 2] as number);
    if (best > 0) joined[best - 1] = rankOf(starts[best - 1] as number, starts[best + 1] as number);
  }
  return count;
}
