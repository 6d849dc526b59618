import { linkInOrder } from '../../conversation/branch';
import type { Message } from '../../conversation/model';
import type { HistoryPage } from '../background-contract';
import { at, ensure, listAt, parseJson, textAt, timeAt } from '../json';
import { uniqueById } from '../paging';
import { textPart } from '../parts';

const OPENING = '__staticRouterHydrationData = JSON.parse(';

/** The route answers with its store as JSON, or with a page that embeds it as JSON within a string. */
function readStore(body: string): unknown {
  const embedded = body.split(OPENING)[1]?.split('</script>')[0] ?? '';
  const data = parseJson(body) ?? parseJson(textAt(parseJson(embedded.slice(0, embedded.lastIndexOf('"') + 1))));
  return at(data, 'loaderData', 'chat-history', 'store') ?? at(data, 'store') ?? data;
}

export function parseConversation(body: string): HistoryPage {
  const messages = listAt(readStore(body), 'rawConversationResponse', 'messages').flatMap(
    (raw): Omit<Message, 'parent'>[] => {
      const [id, author, parts] = [textAt(raw, 'messageId'), textAt(raw, 'author'), textPart(textAt(raw, 'text'))];
      if (!id || !parts.length || author === 'system' || textAt(raw, 'messageType')?.startsWith('Internal')) return [];
      return [{ id, role: author === 'user' ? 'user' : 'assistant', parts, time: timeAt(raw, 'createdAt') }];
    },
  );
  ensure(messages.length);
  return { messages: linkInOrder(uniqueById(messages)), reachesStart: true };
}
