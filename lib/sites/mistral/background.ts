import type { SiteBackground } from '../background-contract';
import { guessedLimits } from '../guess';
import { asText, at, ensure, listAt, parseJson, textAt } from '../json';
import type { SiteRequest } from '../page-contract';
import { allPages } from '../paging';
import { parseItems } from './parse';

function call(procedure: string, json: object): SiteRequest {
  return { path: `/api/trpc/${procedure}?batch=1&input=${encodeURIComponent(JSON.stringify({ 0: { json } }))}` };
}

function result(body: string | undefined): unknown {
  return at(parseJson(body), 0, 'result', 'data', 'json');
}

export default {
  async *history(chatId, { get, lookup }) {
    // The cursor's type is not known, so it travels as JSON.
    const items = await allPages(async (cursor) => {
      const page = result(await get(call('message.all', { chatId, cursor: at(parseJson(cursor), 0) })));
      ensure(Array.isArray(at(page, 'items')));
      const next = at(page, 'nextCursor');
      return [listAt(page, 'items'), next === undefined ? undefined : asText([next])];
    });
    const messages = parseItems(items);
    const chat = result(await lookup(call('chat.byId', { id: chatId })));
    const title = textAt(chat, 'userTitle') ?? textAt(chat, 'generatedTitle') ?? textAt(chat, 'title');
    yield { title, project: textAt(chat, 'projectId'), model: messages.at(-1)?.model, messages, reachesStart: true };
  },
  limits: async () => guessedLimits(128_000),
  freshUrl: ({ origin, pathname }) => origin + (pathname.startsWith('/work') ? '/work' : '/chat'),
} satisfies SiteBackground;
