import { linkInOrder } from '../../conversation/branch';
import type { Message, Part, Role } from '../../conversation/model';
import type { HistoryPage } from '../background-contract';
import { asText, at, ensure, listAt, numberAt, parseJson, textAt } from '../json';
import { branchTo } from '../paging';
import { showsSomething, textPart } from '../parts';

const ROLES: Role[] = ['user', 'assistant', 'tool', 'system'];

function attachmentParts(extra: unknown): Part[] {
  const name = textAt(extra, 'name') ?? 'file';
  if (textAt(extra, 'type')?.toLowerCase().startsWith('image')) return [{ type: 'image', name }];
  if (at(extra, 'processedAsImages')) return listAt(extra, 'images').map(() => ({ type: 'image', name }));
  return [{ type: 'file', name, text: textAt(extra, 'content') }];
}

function callParts(row: unknown): Part[] {
  return listAt(parseJson(textAt(row, 'toolCalls'))).map((call) => ({
    type: 'tool',
    name: textAt(call, 'function', 'name') ?? 'tool',
    text: asText(at(call, 'function', 'arguments')),
  }));
}

/** `prompt_n` leaves out what came from the cache. */
function usageOf(timings: unknown): Message['usage'] {
  const cached = numberAt(timings, 'cache_n') ?? 0;
  const prompt = cached + (numberAt(timings, 'prompt_n') ?? 0);
  return prompt ? { total: prompt + (numberAt(timings, 'predicted_n') ?? 0), prompt, cached } : undefined;
}

function readRow(row: unknown): Message {
  const role = ROLES.find((known) => known === textAt(row, 'role')) ?? 'system';
  const content = textAt(row, 'content');
  const parts: Part[] = [
    ...textPart(textAt(row, 'reasoningContent'), 'thinking'),
    ...(role === 'tool' ? [{ type: 'tool' as const, name: 'result', text: content ?? '' }] : textPart(content)),
    ...listAt(row, 'extra').flatMap(attachmentParts),
    ...callParts(row),
  ];
  return {
    id: textAt(row, 'id') ?? '',
    parent: textAt(row, 'parent') ?? null,
    role,
    parts,
    hidden: (role === 'assistant' && !showsSomething(parts)) || undefined,
    // A reply's row is stored empty until the reply ends.
    unfinished: (role === 'assistant' && !parts.length) || undefined,
    time: numberAt(row, 'timestamp'),
    model: textAt(row, 'model'),
    usage: usageOf(at(row, 'timings')),
  };
}

export function parseChat(body: unknown): HistoryPage {
  const tree = listAt(body, 'messages').map(readRow);
  ensure(tree.length);
  const branch = branchTo(tree, textAt(body, 'conversation', 'currNode'));
  // Each chat starts with an empty root row.
  const messages = linkInOrder(branch.filter(({ role, parts }) => role !== 'system' || parts.length));
  const model = messages.findLast((message) => message.model)?.model;
  return { title: textAt(body, 'conversation', 'name'), model, messages, reachesStart: true };
}
