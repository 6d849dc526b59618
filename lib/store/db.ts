import { Dexie } from 'dexie';

/** Each feature types its own tables with `db.table<Row>(name)`. A change here needs a new version and a migration. */
export const db = new Dexie('respool');

db.version(1).stores({
  chats: 'key, site, openedAt, [site+chatId]',
  branches: 'chat',
  messages: '[chat+version], chat',
  counts: 'chat',
  preferences: 'chat',
  accounts: 'key',
  notes: 'id, chat',
  handoffs: 'id, from, to',
  summaries: 'id, chat',
  jobs: 'id, chat',
  spend: 'id, month, chat',
  secrets: 'id',
  searchIndex: 'id, chat',
  unindexed: 'chat',
  compactions: 'chat',
});
