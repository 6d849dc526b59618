import { versionOf } from '../conversation/hash';
import {
  type ChatFacts,
  type Conversation,
  type Coverage,
  isVisible,
  type Message,
  partText,
  spokenText,
} from '../conversation/model';
import { adoptImported } from './chat-records';
import { db } from './db';

export interface ChatIdentity {
  key: string;
  /** A hosted site's id, or the origin of a site that the user added. */
  site: string;
  account: string;
  chatId: string;
  url: string;
}

export interface ChatRow extends ChatIdentity, ChatFacts {
  coverage: Coverage;
  openedAt: number;
  /** When it was last read in the library, imported or restored. Expiry counts from the later of the two. */
  renewedAt?: number;
  /** The size of the stored transcript. Absent when there is none. */
  stored?: { messages: number; bytes: number; remains?: true };
}

export interface BranchRow {
  chat: string;
  versions: string[];
  /** The transcript has expired, and these are the messages behind its notes and pins. */
  remains?: true;
}

interface MessageRow {
  chat: string;
  version: string;
  message: Message;
}

export const chats = db.table<ChatRow, string>('chats');
export const branches = db.table<BranchRow, string>('branches');
export const messageRows = db.table<MessageRow, [string, string]>('messages');
/** Chats whose search index is behind. The stamp changes with each write, so the indexer can tell that it was overtaken. */
export const unindexed = db.table<{ chat: string; stamp: string }, string>('unindexed');

export const TRANSCRIPT_TABLES = [chats, branches, messageRows, unindexed];

const encoder = new TextEncoder();
const sizes = new WeakMap<Message, number>();

function bytesOf(message: Message): number {
  const bytes =
    sizes.get(message) ?? message.parts.reduce((sum, part) => sum + encoder.encode(partText(part)).length, 0);
  sizes.set(message, bytes);
  return bytes;
}

/** Adds the versions that are new, and names them all. */
export async function saveMessages(chat: string, messages: Message[]): Promise<string[]> {
  const rows = messages.map((message) => ({ chat, version: versionOf(message), message }));
  const stored = new Set((await messageRows.where({ chat }).primaryKeys()).map(([, version]) => version));
  await messageRows.bulkPut(rows.filter(({ version }) => !stored.has(version)));
  return rows.map(({ version }) => version);
}

/** Undefined when any of them is gone. */
export async function loadMessages(chat: string, versions: string[]): Promise<Message[] | undefined> {
  const rows = await messageRows.where({ chat }).toArray();
  const byVersion = new Map(rows.map(({ version, message }) => [version, message]));
  const messages = versions.flatMap((version) => byVersion.get(version) ?? []);
  return messages.length === versions.length ? messages : undefined;
}

/** Stands in for a title, which Gemini's history and a site's page do not give. */
function openingWords(messages: Message[]): string | undefined {
  const first = messages.find((message) => message.role === 'user' && spokenText(message).trim());
  const [, words, more] = /^(.{0,60})(.?)/u.exec(first ? spokenText(first).trim().replace(/\s+/g, ' ') : '') ?? [];
  return more ? `${words}…` : words || undefined;
}

/** Makes these messages the chat's transcript. Call it in a transaction over `TRANSCRIPT_TABLES`. */
export async function putTranscript(row: ChatRow, messages: Message[], remains?: true): Promise<void> {
  const chat = row.key;
  const versions = await saveMessages(chat, messages);
  if (String((await branches.get(chat))?.versions) !== String(versions)) {
    await unindexed.put({ chat, stamp: crypto.randomUUID() });
  }
  await branches.put({ chat, versions, ...(remains && { remains }) });
  const bytes = messages.reduce((sum, message) => sum + bytesOf(message), 0);
  await chats.put({
    ...row,
    title: row.title?.trim() ? row.title : openingWords(messages),
    stored: { messages: messages.filter(isVisible).length, bytes, ...(remains && { remains }) },
  });
}

export function hasWholeTranscript(row: ChatRow | undefined): boolean {
  return row?.coverage === 'complete' && !!row.stored && !row.stored.remains;
}

/** A partial reading never replaces a complete one. */
export async function saveConversation(identity: ChatIdentity, { messages, ...facts }: Conversation): Promise<void> {
  await adoptImported(identity);
  await db.transaction('rw', TRANSCRIPT_TABLES, async () => {
    if (facts.coverage === 'partial' && hasWholeTranscript(await chats.get(identity.key))) {
      await chats.update(identity.key, { openedAt: Date.now() });
    } else {
      await putTranscript({ ...identity, ...facts, openedAt: Date.now() }, messages);
    }
  });
}

/** Gives a chat whose transcript is not kept its place in the library. */
export async function listChat(identity: ChatIdentity, title: string | undefined): Promise<void> {
  if (!(await chats.get(identity.key)))
    await chats.put({ ...identity, title, coverage: 'partial', openedAt: Date.now() });
}

export async function loadConversation(key: string): Promise<Conversation | undefined> {
  const [row, branch] = await Promise.all([chats.get(key), branches.get(key)]);
  const messages = branch && !branch.remains && (await loadMessages(key, branch.versions));
  if (!row || !messages) return undefined;
  const { title, model, project, extra, coverage } = row;
  return { title, model, project, extra, coverage, messages };
}
