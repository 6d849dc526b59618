import 'fake-indexeddb/auto';
import { Dexie } from 'dexie';
import { beforeEach, expect, vi } from 'vitest';
import { linkInOrder } from '../../../lib/conversation/branch';
import { versionOf } from '../../../lib/conversation/hash';
import { chatKey } from '../../../lib/store/chat-key';
import { saveConversation } from '../../../lib/store/chats';
import { db } from '../../../lib/store/db';
import { notes } from '../../../lib/store/notes';
import { indexPending } from '../../../lib/store/search/indexer';
import { search } from '../../../lib/store/search/search';

vi.mock('wxt/browser', async () => ({ browser: (await import('wxt/testing/fake-browser')).fakeBrowser }));

/** From the write with this number on, every write fails, as on a full disk or in a worker that has been killed. */
const outage = { from: Number.POSITIVE_INFINITY, writes: 0 };

db.use({
  stack: 'dbcore',
  create: (core) => ({
    ...core,
    table(name) {
      const table = core.table(name);
      const fail = () => Dexie.Promise.reject(new DOMException('Full', 'QuotaExceededError'));
      return { ...table, mutate: (request) => (outage.writes++ < outage.from ? table.mutate(request) : fail()) };
    },
  }),
});

/** Cuts `act` short at its first write, then at its second, and so on. Gives the number of writes. */
export async function failingAtEachWrite(prepare, act, check) {
  for (let from = 0; ; from++) {
    await prepare();
    Object.assign(outage, { from, writes: 0 });
    await act().catch((error) => expect(String(error)).toContain('Full'));
    outage.from = Number.POSITIVE_INFINITY;
    if (outage.writes <= from) return from;
    await check();
  }
}

export const DEFAULTS = { stored: {} };

export async function emptyLibrary() {
  await Promise.all(db.tables.map((table) => table.clear()));
}
beforeEach(emptyLibrary);

export function turns(texts) {
  return linkInOrder(
    texts.map((text, at) => ({ id: `m${at}`, role: at % 2 ? 'assistant' : 'user', parts: [{ type: 'text', text }] })),
  );
}

export async function storeChat(chatId, texts, { site = 'claude', ...facts } = {}) {
  const key = chatKey(site, 'me', chatId);
  const identity = { key, site, account: 'me', chatId, url: `https://${site}.example/${chatId}` };
  await saveConversation(identity, { title: chatId, coverage: 'complete', messages: turns(texts), ...facts });
  return key;
}

export function storeNote(id, chat, texts) {
  const facts = {
    tokens: 3,
    method: 'on-device',
    files: [],
    createdAt: 1,
    messageCount: texts.length,
    tokensBefore: 9,
  };
  return notes.put({ id, chat, text: `Note ${id}`, versions: turns(texts).map(versionOf), ...facts });
}

export async function passages(text, scope = { within: 'all' }) {
  await indexPending();
  return (await search({ text, scope, limit: 50 })).hits.map((hit) => hit.text).sort();
}

/** Every row of these tables, without the times at which they were written. */
export async function dump(
  tables = ['chats', 'branches', 'messages', 'notes', 'summaries', 'handoffs', 'preferences', 'accounts'],
) {
  const rows = await Promise.all(tables.map((name) => db.table(name).toArray()));
  return Object.fromEntries(tables.map((name, at) => [name, rows[at].map(({ renewedAt, ...row }) => row)]));
}
