import { packedVocabulary } from './vocabulary';

/** Above every rank. */
export const NO_TOKEN = 1 << 18;

export type RankOf = (bytes: Uint8Array, start: number, end: number) => number;

const SLOT_BITS = 19;
const LAST_SLOT = (1 << SLOT_BITS) - 1;

function firstSlot(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0;
  for (let index = start; index < end; index++) hash = Math.imul(hash + (bytes[index] as number) + 1, 0x9e3779b1);
  return hash >>> (32 - SLOT_BITS);
}

/** Finds tokens by their bytes. Typed arrays make it several times quicker to build than a `Map`, with no garbage. */
export function indexVocabulary(): RankOf {
  const packed = packedVocabulary();
  const starts = new Int32Array(LAST_SLOT + 1);
  const ranks = new Int32Array(LAST_SLOT + 1);
  for (let start = 1, rank = 0; start < packed.length; rank++) {
    const end = start + (packed[start - 1] as number);
    let slot = firstSlot(packed, start, end);
    while (starts[slot]) slot = (slot + 1) & LAST_SLOT;
    starts[slot] = start;
    ranks[slot] = rank;
    start = end + 1;
  }
  return (bytes, start, end) => {
    const length = end - start;
    for (let slot = firstSlot(bytes, start, end); starts[slot]; slot = (slot + 1) & LAST_SLOT) {
      const at = starts[slot] as number;
      if (packed[at - 1] !== length) continue;
      let same = 0;
      while (same < length && packed[at + same] === bytes[start + same]) same++;
      if (same === length) return ranks[slot] as number;
    }
    return NO_TOKEN;
  };
}
