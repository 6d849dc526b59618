import { Dexie } from 'dexie';
import { db } from './db';

/** Calls `listener` after each committed write to a table, from any of the extension's pages or workers. */
export function onTableChange(table: string, listener: () => void): void {
  const prefix = `idb://${db.name}/${table}/`;
  Dexie.on('storagemutated', (changed) => {
    if (changed.all || Object.keys(changed).some((part) => part.startsWith(prefix))) listener();
  });
}
