/**
 * A Bloom filter of the words that stand side by side in a segment. The index does not know where words stand, so a
 * phrase must be checked in the text; this spares nine in ten of the segments that lack any one of its pairs.
 */

const BITS_A_PAIR = 5;
const PROBES = 3;

function hashWord(word: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < word.length; index++) hash = Math.imul(hash ^ word.charCodeAt(index), 0x01000193);
  return hash;
}

function hashPair(first: number, second: number): number {
  const mixed = Math.imul(first ^ (first >>> 15), 0x85ebca6b) + second;
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 2;
}

function bitOf(filter: Uint8Array, pair: number, probe: number): number {
  return (pair + probe * (Math.imul(pair, 0x9e3779b1) >>> 8)) % (filter.length * 8);
}

export function packPairs(pairs: ReadonlySet<number>): Uint8Array {
  const filter = new Uint8Array(1 + Math.floor((pairs.size * BITS_A_PAIR) / 8));
  for (const pair of pairs) {
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = bitOf(filter, pair, probe);
      (filter[bit >>> 3] as number) |= 1 << (bit & 7);
    }
  }
  return filter;
}

export function mayHoldPair(filter: Uint8Array, pair: number): boolean {
  for (let probe = 0; probe < PROBES; probe++) {
    const bit = bitOf(filter, pair, probe);
    if (!((filter[bit >>> 3] as number) & (1 << (bit & 7)))) return false;
  }
  return true;
}

/** The pairs of a run of `Term.unit`. */
export function pairsOf(units: string[]): number[] {
  const hashes = units.map(hashWord);
  return hashes.slice(1).map((hash, index) => hashPair(hashes[index] as number, hash));
}
