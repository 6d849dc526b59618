import type { SiteBackground } from '../background-contract';
import { accountPrefix } from '../google';
import { UNMEASURED_PROMPT } from '../guess';
import type { SiteRequest } from '../page-contract';
import { cursorGuard } from '../paging';
import { locate } from './address';
import { HISTORY_CALL, parseHistory } from './parse';

/** The window goes with the plan, which the site does not reveal. */
export const WINDOWS = {
  asOf: '2026-11',
  deepThink: 192_000,
  plans: [
    { id: 'free', name: 'Free', window: 32_000 },
    { id: 'plus', name: 'AI Plus', window: 128_000 },
    { id: 'pro', name: 'AI Pro', window: 1_000_000 },
    { id: 'ultra', name: 'AI Ultra', window: 1_000_000 },
  ],
} as const;

/** The newest page is read after every reply; the older ones only once. */
const NEWEST_TURNS = 20;
const OLDER_TURNS = 200;
/** Google's figure for the Gemini 3 models in its API. */
const MAX_OUTPUT = 65_536;

function historyRequest(url: URL, chatId: string, cursor: string | undefined): SiteRequest {
  const prefix = accountPrefix(url);
  const query = new URLSearchParams({
    rpcids: HISTORY_CALL,
    'source-path': `${prefix}/app/${chatId}`,
    _reqid: String(Date.now() % 1_000_000),
    rt: 'c',
  });
  const args = [`c_${chatId}`, cursor ? OLDER_TURNS : NEWEST_TURNS, cursor ?? null, 1, [1], [4], null, 1];
  return {
    path: `${prefix}/_/BardChatUi/data/batchexecute?${query}`,
    method: 'POST',
    headers: { 'Content-Type': 'application/x-www-form-urlencoded;charset=utf-8', 'X-Same-Domain': '1' },
    body: `f.req=${encodeURIComponent(JSON.stringify([[[HISTORY_CALL, JSON.stringify(args), null, 'generic']]]))}`,
  };
}

export default {
  async *history(chatId, { url, get }) {
    const unseen = cursorGuard();
    for (let cursor: string | undefined; ; ) {
      const [page, next] = parseHistory(await get(historyRequest(url, chatId, cursor)), chatId);
      yield page;
      if (!next) return;
      cursor = unseen(next);
    }
  },
  async limits({ plan, model, modelLabel }) {
    const known = WINDOWS.plans.find(({ id }) => id === plan);
    const deep = /deep\s?think/i.test(modelLabel ?? model ?? '');
    const window = deep ? WINDOWS.deepThink : (known ?? WINDOWS.plans[0]).window;
    return {
      window,
      source: 'table',
      asOf: WINDOWS.asOf,
      hiddenPrompt: UNMEASURED_PROMPT,
      maxOutput: window > MAX_OUTPUT ? MAX_OUTPUT : undefined,
      whenFull: 'forgets',
      family: 'gemini',
      // The longest prompt known to have been stored whole had 26,355 characters.
      composerLimit: 25_000,
      plans: known || deep ? undefined : [...WINDOWS.plans],
    };
  },
  freshUrl(url, facts) {
    const gem = locate(url)?.project ?? facts.project;
    return url.origin + accountPrefix(url) + (gem ? `/gem/${encodeURIComponent(gem)}` : '/app');
  },
} satisfies SiteBackground;
