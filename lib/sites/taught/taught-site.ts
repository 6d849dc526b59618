import type { SiteBackground } from '../background-contract';
import { guessedLimits } from '../guess';
import type { Recipe } from './recipes';

const SMALL_WINDOW = 32_000;

export function taughtSite({ origin, window, newChat = '/' }: Recipe): SiteBackground {
  return {
    limits: async () => guessedLimits(window ?? SMALL_WINDOW, { hiddenPrompt: 0, source: window ? 'user' : 'guess' }),
    freshUrl: () => origin + newChat,
  };
}
