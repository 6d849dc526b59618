import { Dexie, type ObservabilitySet } from 'dexie';
import { db } from './db';

/**
 * Calls `listener` after each committed write to one of these tables, from any of the extension's pages or workers.
 * Returns a function that stops it.
 */
export function onTableChange(tables: string[], listener: () => void): () => void {
  const prefixes = tables.map((table) => `idb://${db.name}/${table}/`);
  const check = (changed: ObservabilitySet): void => {
    const parts = Object.keys(changed);
    if (changed.all || prefixes.some((prefix) => parts.some((part) => part.startsWith(prefix)))) listener();
  };
  Dexie.on.storagemutated.subscribe(check);
  return () => Dexie.on.storagemutated.unsubscribe(check);
}
