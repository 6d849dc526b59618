import type { ChatFacts, Message } from '../../conversation/model';
import type { HistoryPage } from '../background-contract';
import { at, entriesAt, flagAt, listAt, numberAt, textAt, timeAt } from '../json';
import { branchTo, uniqueById } from '../paging';
import { showsSomething, textPart } from '../parts';
import type { Documents } from './artifacts';
import { blockParts } from './blocks';
import { fileParts } from './files';

interface Entry {
  id: string;
  parent: string | null;
  raw: unknown;
}

/** What a message passes on to the messages below it. */
interface Lineage {
  documents: Documents;
  sandboxed: boolean;
  role?: Message['role'];
}

function opensSandbox(raw: unknown): boolean {
  return listAt(raw, 'content').some((block) => textAt(block, 'name') === 'prepare_session');
}

function readMessage({ id, parent, raw }: Entry, above: Lineage, upgraded: boolean): [Message, Lineage] {
  const role = textAt(raw, 'sender') === 'human' ? 'user' : 'assistant';
  const blocks = listAt(raw, 'content');
  const [said, documents] = blockParts(blocks, above.documents);
  const unread = said.length > 0 && said.every(({ type }) => type === 'unknown');
  // Exports fill `text` as well, with a notice in place of each tool call.
  const parts = [
    ...fileParts(raw, above.sandboxed),
    ...(blocks.length && !unread ? said : [...textPart(textAt(raw, 'text')), ...said]),
  ];
  const summary = listAt(raw, 'compaction_summary')
    .flatMap((block) => textAt(block, 'text') ?? [])
    .join('\n');
  // The merged app marks a compaction without its summary. Under a question, an empty reply is a failure instead.
  const divides = role === 'assistant' && above.role === 'assistant' && !blocks.length && !parts.length;
  const message: Message = {
    id,
    parent,
    role,
    parts,
    hidden: (role === 'assistant' && !showsSomething(parts)) || undefined,
    unfinished: /cancel|max_tokens/.test(textAt(raw, 'stop_reason') ?? '') || undefined,
    time: timeAt(raw, 'created_at'),
    compaction: summary ? { text: summary } : divides ? {} : undefined,
  };
  return [message, { documents, role, sandboxed: above.sandboxed || (upgraded && opensSandbox(raw)) }];
}

function readEntries(chat: unknown): Entry[] {
  const raws = listAt(chat, 'chat_messages').filter((raw) => textAt(raw, 'sender'));
  const idOf = (index: number): string => textAt(raws[index], 'uuid') ?? `message-${index}`;
  const entries = raws.map((raw, index) => ({
    id: idOf(index),
    // Older exports have no parent ids.
    parent: textAt(raw, 'parent_message_uuid') ?? (index ? idOf(index - 1) : null),
    raw,
  }));
  const age = ({ raw }: Entry): number => numberAt(raw, 'index') ?? 0;
  return uniqueById(entries).sort((first, second) => age(first) - age(second));
}

/** Parents are read before their children, so that an edit applies to the document of its own branch. */
function readTree(entries: readonly Entry[], upgraded: boolean): Message[] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const start: Lineage = { documents: new Map(), sandboxed: upgraded && !entries.some(({ raw }) => opensSandbox(raw)) };
  const read = new Map<string | null, [Message, Lineage]>();
  for (const entry of entries) {
    const unread = new Set<Entry>();
    for (let next: Entry | undefined = entry; next && !read.has(next.id) && !unread.has(next); ) {
      unread.add(next);
      next = byId.get(next.parent ?? '');
    }
    for (const each of [...unread].reverse()) {
      const above = read.get(each.parent);
      read.set(each.id, readMessage({ ...each, parent: above ? each.parent : null }, above?.[1] ?? start, upgraded));
    }
  }
  return [...read.values()].map(([message]) => message);
}

function readSwitches(chat: unknown): ChatFacts['extra'] {
  const settings = at(chat, 'settings');
  const on = entriesAt(settings).filter(([, value]) => value === true);
  return {
    ...Object.fromEntries(on),
    merged: at(chat, 'workspace_upgraded') !== undefined,
    workspace: at(chat, 'workspace_upgraded') === true,
    memory: textAt(settings, 'chat_memory_mode') !== 'disabled',
  };
}

/** The conversation response, or one element of an export's array. Throws `HistoryError` if it holds no message. */
export function parseConversation(chat: unknown): HistoryPage {
  const tree = readTree(readEntries(chat), at(chat, 'workspace_upgraded') === true);
  // An export names no leaf.
  const newest = tree.reduce<Message | undefined>(
    (best, each) => ((best?.time ?? 0) > (each.time ?? 0) ? best : each),
    undefined,
  );
  return {
    title: textAt(chat, 'name'),
    model: textAt(chat, 'model'),
    temporary: flagAt(chat, 'is_temporary'),
    project: textAt(chat, 'project_uuid'),
    extra: readSwitches(chat),
    messages: branchTo(tree, textAt(chat, 'current_leaf_message_uuid') ?? newest?.id),
    tree,
    reachesStart: true,
  };
}
