import { countPiece, MOST_BYTES } from '../tokenizer/merge';
import { describeCharacter, SIGN_KINDS } from './characters';

/** Where each feature of a piece stands in a row of weights. */
export const FEATURE = {
  piece: 0,
  tokens: 1,
  /** The tokens that the piece would take if only those of the guide vocabulary were allowed. */
  guided: 2,
  characters: 3,
  /** Tokens that are only part of a character. */
  fragments: 4,
  afterSpace: 5,
  afterSign: 6,
  lineEnd: 7,
  capitalized: 8,
  allCapitals: 9,
  capitals: 10,
  apostrophes: 11,
  marks: 12,
  accents: 13,
  unusualLetters: 14,
  split: 15,
  splitCharacters: 16,
  /** In a split word that starts with a capital, as German's compound nouns do. */
  splitNameCharacters: 17,
  /** For signs: how often the character changes, and whether there are at least two, and three. */
  changes: 18,
  two: 19,
  three: 20,
  /** Three features: characters whose own token ranks above 2¹², 2¹⁴ and 2¹⁶. */
  rare: 21,
  /** Nine features: the tokens that o200k would need if it ended at rank 2⁹, 2¹⁰ … 2¹⁷, as smaller vocabularies do. */
  truncated: 24,
} as const;

export const FEATURE_COUNT = 33;

/** Longer runs of signs are mostly one repeated character, which every tokenizer packs. */
const LONGEST_SIGNS = 24;

/** The last piece's features. */
export const features = new Float64Array(FEATURE_COUNT);

/** For each token under construction, by its first byte: what it costs under the guide. */
const guidedCost = new Int16Array(MOST_BYTES);
let guide: Uint8Array;
let joins = 0;

function add(feature: number, amount = 1): void {
  features[feature] = (features[feature] as number) + amount;
}

function onMerge(rank: number, left: number, right: number, bytes: Uint8Array): void {
  const bits = 31 - Math.clz32(rank);
  const withinCharacter = (bytes[right] as number) >> 6 === 2;
  if (withinCharacter) {
    for (let step = 0; 12 + 2 * step <= bits; step++) add(FEATURE.rare + step);
  } else {
    joins++;
    for (let step = 0; 9 + step <= bits; step++) add(FEATURE.truncated + step);
  }
  const apart = (guidedCost[left] as number) + (guidedCost[right] as number);
  guidedCost[left] = (guide[rank >> 3] ?? 0) & (1 << (rank & 7)) ? 1 : apart;
  add(FEATURE.guided, (guidedCost[left] as number) - apart);
}

/**
 * Fills `features` for a piece and returns its kind.
 * `vocabulary` has a bit for each o200k rank, set if the guide tokenizer has that token too.
 */
export function describePiece(piece: string, vocabulary: Uint8Array): number {
  features.fill(0);
  let kind = 0;
  let length = 0;
  let capitals = 0;
  for (let index = 0, offset = 0, previous = -1; index < piece.length; index++, length++) {
    const code = piece.codePointAt(index) as number;
    if (code > 0xffff) index++;
    const character = describeCharacter(code);
    kind = Math.max(kind, character.kind);
    if (character.upper) capitals++;
    if (character.mark) add(FEATURE.marks);
    if (character.unusual) add(FEATURE.accents + character.unusual - 1);
    if (code === 10) features[FEATURE.lineEnd] = 1;
    if (length === 0 && character.kind < SIGN_KINDS.length) add(code === 32 ? FEATURE.afterSpace : FEATURE.afterSign);
    if (length > 0 && code === 39) add(FEATURE.apostrophes);
    if (length > 0 && code !== previous) add(FEATURE.changes);
    previous = code;
    guidedCost[offset++] = 1;
    for (let more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3; more > 0; more--) {
      guidedCost[offset++] = 0;
    }
  }

  guide = vocabulary;
  joins = 0;
  const tokens = countPiece(piece, onMerge);
  add(FEATURE.piece);
  add(FEATURE.tokens, tokens);
  add(FEATURE.guided, length);
  add(FEATURE.fragments, tokens - (length - joins));
  for (let step = FEATURE.truncated; step < FEATURE_COUNT; step++) add(step, length - joins);
  if (kind < SIGN_KINDS.length) {
    add(FEATURE.characters, Math.min(length, LONGEST_SIGNS));
    add(FEATURE.two, +(length > 1));
    add(FEATURE.three, +(length > 2));
    return kind;
  }
  features[FEATURE.changes] = 0;
  add(FEATURE.characters, length);
  if (capitals > 0) add(capitals === 1 ? FEATURE.capitalized : FEATURE.allCapitals);
  if (capitals > 1) add(FEATURE.capitals, capitals);
  if (tokens > 1) {
    add(FEATURE.split);
    add(FEATURE.splitCharacters, length);
    if (capitals === 1) add(FEATURE.splitNameCharacters, length);
  }
  return kind;
}
