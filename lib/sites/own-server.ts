import type { Limits } from '../meter/limits';
import { guessedLimits } from './guess';

/** The limits of an app that people host themselves. It adds no prompt that they did not write. */
export function ownServerLimits(stated: number | undefined, usual: number, known: Partial<Limits> = {}): Limits {
  return guessedLimits(stated ?? usual, { source: stated ? 'site' : 'guess', hiddenPrompt: 0, ...known });
}
