import { linkInOrder } from '../../conversation/branch';
import { type ChatFacts, isVisible, type Message, type Part, partText, type Role } from '../../conversation/model';
import type { HistoryPage } from '../background-contract';
import { at, ensure, entriesAt, listAt, numberAt, textAt, timeAt } from '../json';
import { branchTo, uniqueById } from '../paging';
import { showsSomething } from '../parts';
import { type Canvases, canvasParts } from './canvas';
import { contentParts } from './content';
import { replyParts } from './reply';

const FILE_READER = /^(file_search|myfiles_browser|api_tool)/;
const WEB_SEARCH = /^web(\.|$)/;

type Unlinked = Omit<Message, 'parent'>;

function attachmentParts(raw: unknown, shownImages: boolean): Part[] {
  return listAt(raw, 'metadata', 'attachments').flatMap((file): Part[] => {
    const name = textAt(file, 'name') ?? 'file';
    if (!textAt(file, 'mime_type')?.startsWith('image/')) {
      return [{ type: 'file', name, tokens: numberAt(file, 'file_token_size') }];
    }
    return shownImages
      ? []
      : [{ type: 'image', name, width: numberAt(file, 'width'), height: numberAt(file, 'height') }];
  });
}

function toolParts(raw: unknown, name: string, content: Part[]): Part[] {
  const isResult = textAt(raw, 'author', 'role') === 'tool';
  const text = content.flatMap((part) => partText(part) || []).join('\n');
  const error = textAt(raw, 'content', 'content_type') === 'system_error' || undefined;
  const withheld = (WEB_SEARCH.test(name) && !(isResult && text)) || undefined;
  return [{ type: 'tool', name, text, error, withheld }, ...content.filter((part) => !('text' in part))];
}

function isConcealed(raw: unknown): boolean {
  return at(raw, 'metadata', 'is_visually_hidden_from_conversation') === true;
}

function readSpeech(raw: unknown, next: unknown, canvases: Canvases): { role: Role; parts: Part[]; hidden: boolean } {
  const author = textAt(raw, 'author', 'role');
  const recipient = textAt(raw, 'recipient') ?? 'all';
  const content = contentParts(at(raw, 'content'));
  if (author === 'tool') {
    return { role: 'tool', parts: toolParts(raw, textAt(raw, 'author', 'name') ?? 'tool', content), hidden: true };
  }
  if (author === 'assistant' && recipient !== 'all') {
    const canvas = canvasParts(recipient, content.map(partText).join(''), next, canvases);
    return { role: 'assistant', parts: canvas ?? toolParts(raw, recipient, content), hidden: true };
  }
  const isContext = isConcealed(raw) || textAt(raw, 'content', 'content_type')?.endsWith('editable_context');
  if (author === 'user' && !isContext) {
    const files = attachmentParts(
      raw,
      content.some(({ type }) => type === 'image'),
    );
    return { role: 'user', parts: [...files, ...content], hidden: false };
  }
  if (author === 'assistant' && !isContext) {
    const edited = at(raw, 'metadata', 'writing_blocks');
    const parts = content.flatMap((part) => (part.type === 'text' ? replyParts(part.text, edited) : part));
    return { role: 'assistant', parts, hidden: !showsSomething(parts) };
  }
  const parts = content.map((part): Part => (part.type === 'text' ? { ...part, type: 'context' } : part));
  return { role: 'system', parts, hidden: true };
}

/** The model gets a file through a tool, whose result is counted; the file itself would count twice. */
function discountReadFiles(messages: readonly Unlinked[]): void {
  let files: Part[] = [];
  for (const { role, parts } of messages) {
    if (role === 'user') files = parts;
    const [result] = parts;
    if (role !== 'tool' || result?.type !== 'tool' || !result.text || !FILE_READER.test(result.name)) continue;
    for (const file of files) if (file.type === 'file') file.counted = false;
  }
}

/** A generated picture is a tool's result, and often the whole reply. It is then the message that the site shows. */
function showPictureReplies(messages: readonly Unlinked[], records: readonly unknown[]): void {
  const concealed = new Set(records.filter(isConcealed).map((raw) => textAt(raw, 'id')));
  let answered = false;
  for (const message of messages.toReversed()) {
    const { id, role, parts } = message;
    if (!answered && role === 'tool' && parts.some(({ type }) => type === 'image') && !concealed.has(id)) {
      Object.assign(message, { role: 'assistant', hidden: undefined });
    }
    if (isVisible(message)) answered = message.role === 'assistant';
  }
}

/** A run of the selected branch, oldest first. */
export function parseMessages(records: readonly unknown[]): Message[] {
  const canvases: Canvases = new Map();
  const messages = records.flatMap((raw, index): Unlinked[] => {
    const id = textAt(raw, 'id');
    if (!id || !at(raw, 'author')) return [];
    const { hidden, ...speech } = readSpeech(raw, records[index + 1], canvases);
    const stopped = textAt(raw, 'metadata', 'finish_details', 'type') === 'interrupted';
    return [
      {
        id,
        ...speech,
        hidden: hidden || undefined,
        unfinished: (!hidden && (stopped || textAt(raw, 'status') === 'in_progress')) || undefined,
        time: timeAt(raw, 'create_time'),
        model: speech.role === 'assistant' ? textAt(raw, 'metadata', 'model_slug') : undefined,
      },
    ];
  });
  discountReadFiles(messages);
  showPictureReplies(messages, records);
  return linkInOrder(uniqueById(messages));
}

export function parseFacts(chat: unknown, messages: readonly Message[]): ChatFacts {
  return {
    title: textAt(chat, 'title'),
    model: messages.findLast(({ model }) => model)?.model ?? textAt(chat, 'default_model_slug'),
    temporary: at(chat, 'is_temporary_chat') === true,
    project: textAt(chat, 'gizmo_id'),
  };
}

/** Earlier history then lives in another conversation. */
export function continuesAnother(chat: unknown): boolean {
  return Boolean(at(chat, 'context_truncation_continuation'));
}

/** The whole-tree response, or one element of an export's array. Throws `HistoryError` if it holds no message. */
export function parseConversation(chat: unknown): HistoryPage {
  const mapping = at(chat, 'mapping');
  const nodes = entriesAt(mapping)
    .map(([id, node]): Message => {
      const time = timeAt(node, 'message', 'create_time');
      return { id, parent: textAt(node, 'parent') ?? null, role: 'system', parts: [], time };
    })
    .sort((first, second) => (first.time ?? 0) - (second.time ?? 0));
  const branch = branchTo(nodes, textAt(chat, 'current_node'));
  const messages = parseMessages(branch.map(({ id }) => Object.assign({ id }, at(mapping, id, 'message'))));
  ensure(messages.length);
  // A first node that still names a parent means that the tree has a hole.
  const root = branch[0]?.id ?? '';
  const missing = textAt(mapping, root, 'parent');
  const rooted = !missing || missing === 'client-created-root' || !at(mapping, root, 'message');
  return { ...parseFacts(chat, messages), messages, reachesStart: rooted && !continuesAnother(chat) };
}
