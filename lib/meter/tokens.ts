import type { TokenFamily } from './limits';
import { countPiece } from './tokenizer/merge';
import { sumOverPieces } from './tokenizer/pieces';

/** Part of every cached count's key. Raise it when any estimate changes. */
export const ESTIMATOR_VERSION = 1;

/** The exact o200k count. Text that looks like a special token is ordinary text. */
export const countTokens: (text: string) => number = sumOverPieces(countPiece);

const SCALE: Record<TokenFamily, number> = {
  o200k: 1,
  'claude-old': 1.15,
  'claude-new': 1.55,
  gemini: 1.07,
  qwen: 1.05,
  deepseek: 1.05,
  other: 1.1,
};

/** The tokens that a model of this family would count. */
export function estimateTokens(text: string, family: TokenFamily): number {
  return Math.round(countTokens(text) * SCALE[family]);
}
