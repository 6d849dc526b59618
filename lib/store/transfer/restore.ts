import type { Message } from '../../conversation/model';
import { accounts } from '../accounts';
import { adoptImported, IMPORTED_ACCOUNT } from '../chat-records';
import { chats, messageRows, putTranscript } from '../chats';
import { db } from '../db';
import { handoffs, notes } from '../notes';
import { type Layers, resolveSettings, type StoredSettings } from '../settings';
import { preferenceTable, summaryTable } from './backup';
import { type ChatRecord, readBackup } from './backup-format';
import { isBetter, withStoredTurns } from './merge';

export interface RestoreReport {
  chats: number;
  /** Chats that were not here before. */
  added: number;
  /** Transcripts left out because their site's are not kept. */
  unkept: number;
  /** For the caller to merge: a worker cannot reach the browser's storage. */
  settings: StoredSettings;
}

/** Adds what is missing and never takes anything away. True when the chat is new here. */
async function mergeRecord(record: ChatRecord, keepTranscript: boolean): Promise<boolean> {
  const { site, chatId } = record.chat;
  const twin = record.chat.account === IMPORTED_ACCOUNT ? await chats.get({ site, chatId }) : undefined;
  const { key: chat, account } = twin ?? record.chat;
  await adoptImported({ ...record.chat, key: chat });
  const local = await chats.get(chat);
  const row = { ...record.chat, key: chat, account, renewedAt: Date.now() };

  if (keepTranscript) await messageRows.bulkPut(record.messages.map((message) => ({ ...message, chat })));
  const remains = record.branch?.remains;
  const offered = { whole: row.coverage === 'complete' && !remains, remains, time: row.openedAt };
  if (keepTranscript && record.branch && isBetter(offered, local)) {
    const byVersion = new Map(record.messages.map(({ version, message }) => [version, message]));
    const messages = record.branch.versions.map((version) => byVersion.get(version) as Message);
    const merged = await withStoredTurns(messages, offered, local);
    const coverage = remains ? row.coverage : merged.coverage;
    const openedAt = Math.max(row.openedAt, local?.openedAt ?? 0);
    await putTranscript({ ...row, coverage, openedAt }, merged.messages, remains);
  } else {
    await chats.put({ ...(local ?? row), renewedAt: row.renewedAt });
  }

  for (const note of record.notes) {
    if (!(await notes.get(note.id))) await notes.put({ ...note, chat, versions: keepTranscript ? note.versions : [] });
  }
  await summaryTable.bulkPut(record.summaries.map((summary) => ({ ...summary, chat })));
  for (const link of record.handoffs) {
    if (!(await handoffs.get(link.id))?.to) await handoffs.put({ ...link, from: chat });
  }
  if (record.preferences) {
    const own = await preferenceTable.get(chat);
    const pins = own?.pins && [...new Set([...own.pins, ...(record.preferences.pins ?? [])])];
    await preferenceTable.put({ ...record.preferences, ...own, ...(pins && { pins }), chat });
  }
  return !local;
}

/**
 * The whole file is checked before anything is written. Then each chat is merged in a transaction of its own, so a
 * restore that was cut short leaves whole chats only, and running it again finishes the job.
 */
export async function restoreBackup(
  file: Blob,
  layers: Layers,
  onProgress: (share: number) => void,
): Promise<RestoreReport> {
  let bytes = 0;
  const onBytes = (count: number): void => {
    bytes += count;
    onProgress(bytes / (2 * file.size));
  };
  const check = readBackup(file, onBytes);
  let step = await check.next();
  while (!step.done) step = await check.next();
  const header = step.value;

  const report = { chats: 0, added: 0, unkept: 0, settings: header.settings };
  for await (const record of readBackup(file, onBytes)) {
    const keep = resolveSettings(layers, { site: record.chat.site }).values.keepTranscripts;
    if (await db.transaction('rw', db.tables, async () => mergeRecord(record, keep))) report.added++;
    if (!keep && record.branch) report.unkept++;
    report.chats++;
  }
  await db.transaction('rw', accounts, async () => {
    for (const { key, plan } of header.accounts) if (!(await accounts.get(key))) await accounts.put({ key, plan });
  });
  return report;
}
