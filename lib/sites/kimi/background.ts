import type { SiteBackground } from '../background-contract';
import { guessedLimits } from '../guess';
import { jsonPost, parseJson } from '../json';
import { branchPages } from '../paging';
import { parsePage } from './parse';

const LIST = '/apiv2/kimi.gateway.chat.v1.ChatService/ListMessages';

export default {
  history: (chatId, { get }) =>
    branchPages(async (pageToken) =>
      parsePage(parseJson(await get(jsonPost(LIST, { chatId, pageSize: 100, pageToken }))), chatId),
    ),
  // The models' window. Where the web app stops a chat is not published.
  limits: async () => guessedLimits(256_000, { whenFull: 'stops' }),
  freshUrl: ({ origin }) => `${origin}/`,
} satisfies SiteBackground;
