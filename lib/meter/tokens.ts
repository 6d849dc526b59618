import { countTokens as count } from 'gpt-tokenizer/encoding/o200k_base';
import type { TokenFamily } from './limits';

/** Part of every cached count's key. Raise it when any estimate changes. */
export const ESTIMATOR_VERSION = 1;

const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** The exact o200k count. Text that looks like a special token is ordinary text. */
export function countTokens(text: string): number {
  return count(text, AS_PLAIN_TEXT);
}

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
