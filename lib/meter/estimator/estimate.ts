import { sumOverPieces } from '../tokenizer/pieces';
import { SIGN_KINDS } from './characters';
import { describePiece, FEATURE, FEATURE_COUNT, features } from './features';

export const WEIGHT_SCALE = 1000;

/** One family's fit, as `npm run fit` writes it. */
export interface Fit {
  /** Whether the tokenizer joins letters and their accents first (NFC). */
  composes: boolean;
  /** A row for each kind of piece, in thousandths of a token. */
  weights: number[][];
}

/** Makes a function that gives a text's tokens, unrounded, as a weighted sum of its pieces' features. */
export function createEstimator({ composes, weights }: Fit, guide: Uint8Array): (text: string) => number {
  const rows = weights.map((row) => Float64Array.from(row, (weight) => weight / WEIGHT_SCALE));
  const sum = sumOverPieces((piece) => {
    const kind = describePiece(piece, guide);
    const row = rows[kind] as Float64Array;
    let cost = 0;
    for (let at = 0; at < FEATURE_COUNT; at++) cost += (row[at] as number) * (features[at] as number);
    // Bounds for text unlike any in the fit. No tokenizer takes much more than a token a byte.
    const tokens = features[FEATURE.tokens] as number;
    const most = kind < SIGN_KINDS.length ? 3 * tokens + 1 : 3 * piece.length + 2;
    return Math.min(Math.max(cost, tokens / 5), most);
  });
  return composes ? (text) => sum(text.normalize()) : sum;
}
