/** Expiry and deletion. */
import { browser } from 'wxt/browser';
import { type Message, partText } from '../conversation/model';
import { lastMeterKey } from './chat-key';
import { DERIVED_TABLES, deleteRecords, deleteRows } from './chat-records';
import { branches, type ChatRow, chats, messageRows, putTranscript } from './chats';
import { db } from './db';
import { handoffs, notes } from './notes';
import { preferenceRows } from './preferences';
import { type Layers, resolveSettings } from './settings';

const DAY_MS = 86_400_000;

/** Undefined when the transcript is kept for ever, or has expired already. */
export function expiryOf(row: ChatRow, layers: Layers): number | undefined {
  const { expiryDays } = resolveSettings(layers, { site: row.site }).values;
  if (expiryDays === null || !row.stored || row.stored.remains) return undefined;
  return Math.max(row.openedAt, row.renewedAt ?? 0) + expiryDays * DAY_MS;
}

/** A pin is selected from rendered text, so it lacks the Markdown of its message. */
function letters(text: string): string {
  return text.replace(/\]\([^)\s]*\)|^\s*(?:\d+\.|```\w*)|[^\p{L}\p{N}]/gmu, '');
}

function holdsPin(message: Message, pins: string[]): boolean {
  const text = pins.length ? letters(message.parts.map(partText).join('\n')) : '';
  return pins.some((pin) => text.includes(pin));
}

/** Keeps only the messages behind the chat's notes and pins. A chat with neither, and in no chain, goes altogether. */
async function expire(row: ChatRow): Promise<void> {
  const chat = row.key;
  const noteRows = await notes.where({ chat }).toArray();
  const preferences = await preferenceRows.get(chat);
  const pins = preferences?.pins ?? [];
  if (!noteRows.length && !pins.length && !(await handoffs.get({ to: chat }))) {
    await deleteRecords(chat);
    // The chat lives on at its site, and what the user chose for it still applies there.
    if (preferences?.settings) await preferenceRows.put(preferences);
    return;
  }
  const messages = new Map(
    (await messageRows.where({ chat }).toArray()).map(({ version, message }) => [version, message]),
  );
  const branch = (await branches.get(chat))?.versions ?? [];
  const needed = new Set(noteRows.flatMap(({ versions }) => versions));
  const pinned = pins.flatMap((pin) => letters(pin) || []);
  for (const version of branch) if (holdsPin(messages.get(version) as Message, pinned)) needed.add(version);

  await messageRows.bulkDelete(
    [...messages.keys()].filter((version) => !needed.has(version)).map((version) => [chat, version]),
  );
  await deleteRows([...DERIVED_TABLES, 'branches'], chat);
  const kept = branch.filter((version) => needed.has(version)).map((version) => messages.get(version) as Message);
  if (kept.length) await putTranscript(row, kept, true);
  else await chats.put({ ...row, stored: undefined });
}

function forgetMeters(rows: ChatRow[]): Promise<void> {
  return browser.storage.local.remove(rows.map(({ site, chatId }) => lastMeterKey(site, chatId)));
}

export async function expireTranscripts(layers: Layers, now = Date.now()): Promise<void> {
  const isDue = (row: ChatRow): boolean => (expiryOf(row, layers) ?? Number.POSITIVE_INFINITY) <= now;
  const due = (await chats.toArray()).filter(isDue);
  for (const { key } of due) {
    await db.transaction('rw', db.tables, async () => {
      // It may have been opened since the list was made.
      const row = await chats.get(key);
      if (row && isDue(row)) await expire(row);
    });
  }
  await forgetMeters(due);
}

export type Deletion = { chat: string } | { site: string } | { all: true };

/** Takes everything that came from these chats: transcripts, notes, pins, summaries and index. Settings and keys stay. */
export async function deleteChats(what: Deletion): Promise<void> {
  // A chat's key starts with its site.
  const prefix = 'site' in what ? `${encodeURIComponent(what.site)}/` : '';
  const [first, last] = 'chat' in what ? [what.chat, what.chat] : [prefix, `${prefix}\uffff`];
  const rows = await db.transaction('rw', db.tables, async () => {
    const all = await chats.where('key').between(first, last, true, true).toArray();
    await deleteRecords(first, last);
    return all;
  });
  await forgetMeters(rows);
}
