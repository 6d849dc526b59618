import type { Message, Part } from '../../conversation/model';
import type { HistoryPage } from '../background-contract';
import { at, ensure, idAt, listAt, numberAt, textAt, timeAt } from '../json';
import { branchTo } from '../paging';
import { attachmentPart, textPart, unknownPart, withheldSearch } from '../parts';

function fileParts(holder: unknown): Part[] {
  return listAt(holder, 'files').map((file) => attachmentPart(textAt(file, 'file_name'), undefined));
}

function fragmentParts(fragment: unknown): Part[] {
  const [type, content] = [textAt(fragment, 'type'), textAt(fragment, 'content')];
  if (type === 'REQUEST' || type === 'RESPONSE') return textPart(content);
  if (type === 'THINK') return textPart(content, 'thinking');
  if (type === 'FILE') return fileParts(fragment);
  if (type && /SEARCH|TOOL/.test(type)) return withheldSearch(content);
  return [...textPart(content, 'context'), ...unknownPart(type)];
}

function readMessage(raw: unknown): Message[] {
  const id = idAt(raw, 'message_id');
  if (!id) return [];
  const fragments = listAt(raw, 'fragments');
  const flat = [
    ...fileParts(raw),
    ...textPart(textAt(raw, 'thinking_content'), 'thinking'),
    ...textPart(textAt(raw, 'content')),
  ];
  const total = numberAt(raw, 'accumulated_token_usage');
  return [
    {
      id,
      parent: idAt(raw, 'parent_id') ?? null,
      role: textAt(raw, 'role')?.toUpperCase() === 'USER' ? 'user' : 'assistant',
      parts: fragments.length ? fragments.flatMap(fragmentParts) : flat,
      unfinished: /WIP|INCOMPLETE|TIMEOUT/.test(textAt(raw, 'status') ?? '') || undefined,
      time: timeAt(raw, 'inserted_at'),
      usage: total ? { total } : undefined,
    },
  ];
}

export function parseConversation(body: unknown, chatId: string): HistoryPage {
  const data = at(body, 'data', 'biz_data');
  // Failures come with status 200, and "MERGE" marks a mere addition to the page's cache.
  ensure(!at(body, 'code') && !at(body, 'data', 'biz_code') && at(data, 'cache_control') !== 'MERGE');
  ensure((textAt(data, 'chat_session', 'id') ?? chatId) === chatId);
  const tree = listAt(data, 'chat_messages').flatMap(readMessage);
  // The count is a running total, so one that falls is wrong.
  let highest = 0;
  const messages = branchTo(tree, idAt(data, 'chat_session', 'current_message_id')).map((message) => {
    highest = Math.max(highest, message.usage?.total ?? 0);
    return message.usage?.total === highest ? message : { ...message, usage: undefined };
  });
  return { title: textAt(data, 'chat_session', 'title'), messages, reachesStart: true };
}
