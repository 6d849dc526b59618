import type { SiteBackground } from '../background-contract';
import { ensure, parseJson, textAt } from '../json';
import { locate, ORGANIZATION } from './address';
import { limits } from './limits';
import { parseConversation } from './parse';

const OPTIONS = 'tree=True&rendering_mode=messages&render_all_tools=true&consistency=strong';

export default {
  async *history(chatId, { get }) {
    const chat = parseJson(await get({ path: `${ORGANIZATION}/chat_conversations/${chatId}?${OPTIONS}` }));
    ensure((textAt(chat, 'uuid') ?? chatId) === chatId);
    yield parseConversation(chat);
  },
  historyTellsTemporary: true,
  movesChats: true,
  limits,
  freshUrl(url, facts) {
    const place = locate(url);
    const project = facts.project === undefined ? place?.project : facts.project;
    if (facts.temporary || place?.temporary) return `${url.origin}/new?incognito`;
    return url.origin + (project ? `/project/${encodeURIComponent(project)}` : '/new');
  },
} satisfies SiteBackground;
