/** Models that share a tokenizer. `o200k` is counted exactly; the rest are estimated from it. */
export type TokenFamily = 'o200k' | 'claude-old' | 'claude-new' | 'gemini' | 'qwen' | 'deepseek' | 'other';

export interface Plan {
  id: string;
  name: string;
  window: number;
}

/** What one model can hold on one site and plan. */
export interface Limits {
  window: number;
  /** `site`: the site said so. `table`: our dated table. `guess`: nothing is published. `user`: set by hand. */
  source: 'site' | 'table' | 'guess' | 'user';
  /** The month of the table's evidence, as YYYY-MM. */
  asOf?: string;
  /** The site's own prompt, with the custom instructions, memory and project files that no message holds. */
  hiddenPrompt: number;
  /** The maker's figure, where there is one. */
  maxOutput?: number;
  /** The size of the whole context at which the site compacts by itself. */
  compactsAt?: number;
  whenFull: 'forgets' | 'compacts' | 'stops' | 'unknown';
  family: TokenFamily;
  /** Whether earlier turns' thinking is sent to the model again. */
  resendsThinking?: boolean;
  /** The most characters that the composer takes as text. */
  composerLimit?: number;
  /** Present while the plan is unknown and would change the window: the answers to offer, smallest first. */
  plans?: Plan[];
}
