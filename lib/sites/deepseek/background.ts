import type { SiteBackground } from '../background-contract';
import { parseJson } from '../json';
import { parseConversation } from './parse';

/** The site's limit for history and files. The model's window is 1M, but the site refuses a chat before that. */
const WINDOW = { asOf: '2026-11', tokens: 890_880 };

export default {
  async *history(chatId, { get }) {
    yield parseConversation(
      parseJson(await get({ path: `/api/v0/chat/history_messages?chat_session_id=${chatId}` })),
      chatId,
    );
  },
  async limits(_, lookup) {
    // Only the setting's name is known, not its place in the response.
    const settings = (await lookup({ path: '/api/v0/client/settings?scope=model' })) ?? '';
    const stated = Number(/"normal_history_and_file_token_limit":\s*(?:\{[^{}]*"value":\s*)?(\d+)/.exec(settings)?.[1]);
    return {
      ...(stated ? { window: stated, source: 'site' } : { window: WINDOW.tokens, source: 'table', asOf: WINDOW.asOf }),
      hiddenPrompt: 0,
      whenFull: 'stops',
      family: 'deepseek',
      composerLimit: 2_621_440,
    };
  },
  freshUrl: ({ origin }) => `${origin}/`,
} satisfies SiteBackground;
