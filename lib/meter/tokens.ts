import { createEstimator } from './estimator/estimate';
import type { TokenFamily } from './limits';
import { countPiece } from './tokenizer/merge';
import { sumOverPieces } from './tokenizer/pieces';
import fits from './weights/fits.json' with { type: 'json' };
import guides from './weights/guides.json' with { type: 'json' };

/** Part of every cached count's key. Raise it when any estimate changes. */
export const ESTIMATOR_VERSION = 3;

/** The exact o200k count. Text that looks like a special token is ordinary text. */
export const countTokens: (text: string) => number = sumOverPieces(countPiece);

const estimators = new Map<TokenFamily, (text: string) => number>();

/** The tokens that a model of this family would count. An unknown tokenizer is taken to be like Qwen's. */
export function estimateTokens(text: string, family: TokenFamily): number {
  if (family === 'o200k') return countTokens(text);
  if (family === 'other') return estimateTokens(text, 'qwen');
  let estimate = estimators.get(family);
  if (!estimate) {
    const fit = fits[family];
    estimate = createEstimator(fit, Uint8Array.fromBase64(guides[fit.guide as keyof typeof guides]));
    estimators.set(family, estimate);
  }
  return text ? Math.max(1, Math.round(estimate(text))) : 0;
}
