import { db } from '../../store/db';
import type { ChatHandle } from '../../store/preferences';
import { sessionMap } from '../../store/session';

export interface Row {
  id: string;
  chat: string;
}

export interface Shelf<Kind extends Row> {
  all(chat: ChatHandle): Promise<Kind[]>;
  get(chat: ChatHandle, id: string): Promise<Kind | undefined>;
  put(chat: ChatHandle, row: Kind): Promise<unknown>;
  delete(chat: ChatHandle, ids: string[]): Promise<unknown>;
}

/** A table's rows: on disk for an ordinary chat, and in the browser session's memory for any other. */
export function shelf<Kind extends Row>(name: 'summaries' | 'jobs'): Shelf<Kind> {
  const table = db.table<Kind, string>(name);
  const unstored = sessionMap<Kind[]>(name);
  const held = async (key: string): Promise<Kind[]> => (await unstored.get(key)) ?? [];
  const replace = (key: string, ids: string[], added: Kind[]): Promise<unknown> =>
    navigator.locks.request(`${name}:${key}`, async () => {
      const rows = [...(await held(key)).filter(({ id }) => !ids.includes(id)), ...added];
      await (rows.length ? unstored.set(key, rows) : unstored.delete(key));
    });
  return {
    all: ({ key, ordinary }) => (ordinary ? table.where('chat').equals(key).toArray() : held(key)),
    get: async ({ key, ordinary }, id) => (ordinary ? table.get(id) : (await held(key)).find((row) => row.id === id)),
    put: ({ key, ordinary }, row) => (ordinary ? table.put(row) : replace(key, [row.id], [row])),
    delete: ({ key, ordinary }, ids) => (ordinary ? table.bulkDelete(ids) : replace(key, ids, [])),
  };
}
