import type { SiteBackground } from '../background-contract';
import { guessedLimits } from '../guess';
import { ensure } from '../json';
import { parseConversation } from './parse';

const HEADERS = { Accept: 'application/json', 'x-route-id': 'chat-history', 'x-slim-rehydration': 'true' };

function isEarlierApp({ pathname }: URL): boolean {
  return pathname.startsWith('/chats/');
}

export default {
  async *history(chatId, { url, get }) {
    ensure(!isEarlierApp(url));
    yield parseConversation(await get({ path: `/chat/conversation/${chatId}`, headers: HEADERS }));
  },
  // The earlier app refused about 10,240 characters; the current limit is not known.
  limits: async () => guessedLimits(64_000, { composerLimit: 10_000 }),
  freshUrl: (url) => url.origin + (isEarlierApp(url) ? '/' : '/chat'),
} satisfies SiteBackground;
