import type { SiteBackground } from '../background-contract';

/** A small window, so that a few messages fill it. */
export default {
  limits: async () => ({ window: 4000, source: 'site', hiddenPrompt: 0, whenFull: 'forgets', family: 'o200k' }),
  freshUrl: (url) => new URL('?fresh', url).href,
} satisfies SiteBackground;
