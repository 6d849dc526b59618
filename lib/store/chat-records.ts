/** Whatever the database holds about one chat, across its tables. Delete in a transaction over all tables. */
import { type Collection, Dexie } from 'dexie';
import { chatKey } from './chat-key';
import type { ChatIdentity } from './chats';
import { db } from './db';

/** Exports do not name the account as the site does. */
export const IMPORTED_ACCOUNT = 'imported';

/** Tables with a `chat` field whose rows can be made again from a transcript. */
export const DERIVED_TABLES = ['counts', 'jobs', 'compactions', 'searchIndex', 'unindexed'];
const ORIGINAL_TABLES = ['branches', 'messages', 'notes', 'summaries', 'preferences'];

function between(table: string, index: string, first: string, last: string): Collection {
  return db.table(table).where(index).between(first, last, true, true);
}

/** The rows of every chat from `first` to `last`, which is far quicker than going chat by chat. */
export async function deleteRows(tables: string[], first: string, last = first): Promise<void> {
  const rowsOf = (name: string): Collection =>
    name === 'messages'
      ? db.table(name).where(':id').between([first, Dexie.minKey], [last, Dexie.maxKey])
      : between(name, 'chat', first, last);
  await Promise.all(tables.map((name) => rowsOf(name).delete()));
}

export async function deleteRecords(first: string, last = first): Promise<void> {
  await deleteRows([...DERIVED_TABLES, ...ORIGINAL_TABLES], first, last);
  await between('chats', 'key', first, last).delete();
  await between('handoffs', 'from', first, last).delete();
  await between('handoffs', 'to', first, last).modify({ to: undefined, toUrl: undefined });
  // What was spent still counts toward the month's cap.
  await between('spend', 'chat', first, last).modify({ chat: '' });
}

async function moveRecords(imported: string, { key, account }: ChatIdentity): Promise<void> {
  const row = await db.table('chats').get(imported);
  if (!row) return;
  const [own, preferences] = await Promise.all([db.table('chats').get(key), db.table('preferences').get(key)]);
  const moved = [
    'messages',
    'notes',
    'summaries',
    ...(own?.stored ? [] : ['branches']),
    ...(preferences ? [] : ['preferences']),
  ];
  for (const table of moved.map((name) => db.table(name))) {
    await table.bulkPut((await table.where({ chat: imported }).toArray()).map((each) => ({ ...each, chat: key })));
  }
  await db.table('chats').put({ ...row, ...own, key, account, stored: own?.stored ?? row.stored });
  await db.table('handoffs').where({ from: imported }).modify({ from: key });
  await db.table('unindexed').put({ chat: key, stamp: crypto.randomUUID() });
  await deleteRecords(imported);
}

/** Moves an imported copy of this chat to the chat's own key, so that the two are one. What is there already wins. */
export async function adoptImported(identity: ChatIdentity): Promise<void> {
  const imported = chatKey(identity.site, IMPORTED_ACCOUNT, identity.chatId);
  if ((await db.table('chats').get(imported)) && imported !== identity.key) {
    await db.transaction('rw', db.tables, async () => moveRecords(imported, identity));
  }
}
