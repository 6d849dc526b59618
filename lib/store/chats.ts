import { versionOf } from '../conversation/hash';
import type { ChatFacts, Conversation, Coverage, Message } from '../conversation/model';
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
}

interface BranchRow {
  chat: string;
  versions: string[];
}

interface MessageRow {
  chat: string;
  version: string;
  message: Message;
}

export const chats = db.table<ChatRow, string>('chats');
export const branches = db.table<BranchRow, string>('branches');
export const messageRows = db.table<MessageRow, [string, string]>('messages');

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

/** A partial reading never replaces a complete one. */
export function saveConversation(identity: ChatIdentity, { messages, ...facts }: Conversation): Promise<void> {
  const { key } = identity;
  return db.transaction('rw', [chats, branches, messageRows], async () => {
    const stored = await chats.get(key);
    if (facts.coverage === 'partial' && stored?.coverage === 'complete' && (await branches.get(key))) {
      await chats.update(key, { openedAt: Date.now() });
      return;
    }
    await branches.put({ chat: key, versions: await saveMessages(key, messages) });
    await chats.put({ ...identity, ...facts, openedAt: Date.now() });
  });
}

export async function loadConversation(key: string): Promise<Conversation | undefined> {
  const [row, branch] = await Promise.all([chats.get(key), branches.get(key)]);
  const messages = branch && (await loadMessages(key, branch.versions));
  if (!row || !messages) return undefined;
  const { title, model, project, extra, coverage } = row;
  return { title, model, project, extra, coverage, messages };
}
