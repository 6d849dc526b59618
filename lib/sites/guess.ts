import type { Limits } from '../meter/limits';

/** For a site that publishes nothing about its own prompt: a small allowance. */
export const UNMEASURED_PROMPT = 2000;

/** The limits of a site that publishes none. The meter labels them a guess, and the user can set the window. */
export function guessedLimits(window: number, known: Partial<Limits> = {}): Limits {
  return { window, source: 'guess', hiddenPrompt: UNMEASURED_PROMPT, whenFull: 'unknown', family: 'other', ...known };
}
