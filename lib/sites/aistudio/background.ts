import type { SiteBackground } from '../background-contract';
import { accountPrefix } from '../google';

/** History lies on another origin, behind a hash of the sign-in cookie. So the page is read, with its own token count. */
export default {
  limits: async () => ({
    window: 1_048_576,
    source: 'table',
    asOf: '2026-11',
    hiddenPrompt: 0,
    maxOutput: 65_536,
    whenFull: 'unknown',
    family: 'gemini',
    resendsThinking: true,
  }),
  freshUrl: (url) => `${url.origin}${accountPrefix(url)}/prompts/new_chat`,
} satisfies SiteBackground;
