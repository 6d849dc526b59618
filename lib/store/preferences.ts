import type { Override, Preset } from '../note/request';
import { db } from './db';
import { sessionMap } from './session';
import type { Settings } from './settings';

/** What passes from a chat to its successor. */
export interface Carried {
  pins?: string[];
  overrides?: Override[];
  preset?: Preset;
}

/** What the user chose for one chat. */
export interface Preferences extends Carried {
  /** Hashes of what was unpinned, which a note in the chat may still hold. */
  unpinned?: string[];
  settings?: Partial<Settings>;
  /** Ids of the hints that were closed. */
  dismissed?: string[];
  /** Its latest successor, and how many messages this chat had then. `url` is known once the note has been sent. */
  continued?: { handoff: string; note: string; messages: number; tabId: number; url?: string };
}

export interface ChatHandle {
  key: string;
  /** Only an ordinary chat may touch the disk. */
  ordinary: boolean;
}

export const preferenceRows = db.table<Preferences & { chat: string }, string>('preferences');
const unstored = sessionMap<Preferences>('preferences');

export async function loadPreferences({ key, ordinary }: ChatHandle): Promise<Preferences> {
  return (await (ordinary ? preferenceRows.get(key) : unstored.get(key))) ?? {};
}

export async function updatePreferences(chat: ChatHandle, change: (old: Preferences) => Preferences): Promise<void> {
  await navigator.locks.request(`preferences:${chat.key}`, async () => {
    const old = await loadPreferences(chat);
    const next = { ...old, ...change(old) };
    await (chat.ordinary ? preferenceRows.put({ ...next, chat: chat.key }) : unstored.set(chat.key, next));
  });
}

/** A new chat has gained its real id: what was chosen under the stand-in moves to it. */
export async function adoptPreferences(standInKey: string, chat: ChatHandle): Promise<void> {
  const chosen = await unstored.get(standInKey);
  if (!chosen) return;
  await updatePreferences(chat, (old) => ({ ...chosen, ...old }));
  await unstored.delete(standInKey);
}
