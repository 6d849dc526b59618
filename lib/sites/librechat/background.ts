import type { SiteBackground } from '../background-contract';
import { ownServerLimits } from '../own-server';

const GUESSED_WINDOW = 128_000;

/** Its history needs a token that only the app's memory holds, and asking for a new one could sign the user out. */
export default {
  limits: async () => ownServerLimits(undefined, GUESSED_WINDOW),
  freshUrl: ({ origin, pathname }) => `${origin}${pathname.replace(/\/(c\/[\w-]+\/?)?$/, '')}/c/new`,
} satisfies SiteBackground;
