import { linkInOrder } from '../../conversation/branch';
import type { Message, Part } from '../../conversation/model';
import { at, ensure, listAt, numberAt, textAt, timeAt } from '../json';
import { uniqueById } from '../paging';
import { attachmentPart, textPart, unknownPart, withheldSearch } from '../parts';

function partsOf(item: unknown): Part[] {
  const chunks = listAt(item, 'contentChunks');
  const text = chunks.map((chunk) => (textAt(chunk, 'type') === 'text' && textAt(chunk, 'text')) || '').join('');
  const kinds = new Set(
    chunks.map((chunk) => textAt(chunk, 'type')).filter((kind) => kind !== 'text' && kind !== 'reference'),
  );
  return [
    ...listAt(item, 'files').map((file) => attachmentPart(textAt(file, 'name'), textAt(file, 'type'))),
    ...(listAt(item, 'references').length ? withheldSearch() : []),
    ...textPart(text || textAt(item, 'content')),
    ...[...kinds].flatMap(unknownPart),
  ];
}

/** The newest version of each message, in order. */
export function parseItems(items: readonly unknown[]): Message[] {
  const isUser = (item: unknown): boolean => textAt(item, 'role') === 'user';
  const place = (item: unknown): number => (numberAt(item, 'turn') ?? 0) * 2 + Number(!isUser(item));
  const messages = items
    .filter((item) => at(item, 'nextVersion') === undefined)
    .sort((first, second) => place(first) - place(second))
    .flatMap((item): Omit<Message, 'parent'>[] => {
      const id = textAt(item, 'id');
      const role = isUser(item) ? 'user' : 'assistant';
      return id
        ? [{ id, role, parts: partsOf(item), time: timeAt(item, 'createdAt'), model: textAt(item, 'model') }]
        : [];
    });
  ensure(messages.length);
  return linkInOrder(uniqueById(messages));
}
