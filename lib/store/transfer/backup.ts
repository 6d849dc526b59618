import type { Recipe } from '../../sites/taught/recipes';
import type { SummaryRow } from '../../summarizers/jobs/summaries';
import { accounts } from '../accounts';
import { branches, chats, messageRows } from '../chats';
import { db } from '../db';
import { handoffs, notes } from '../notes';
import type { Preferences } from '../preferences';
import type { StoredSettings } from '../settings';
import { BACKUP_FORMAT, BACKUP_VERSION, backupLine, type ChatRecord } from './backup-format';

// The modules that own these two tables need the browser's API, which the worker that runs this lacks.
export const preferenceTable = db.table<Preferences & { chat: string }, string>('preferences');
export const summaryTable = db.table<SummaryRow, string>('summaries');

/** Text is handed to the browser in portions of this size, which it may then keep on disk. */
const PORTION_CHARS = 8_000_000;

function withoutChat<Row extends { chat: string }>({ chat: _, ...rest }: Row): Omit<Row, 'chat'> {
  return rest;
}

function readRecord(chat: string): Promise<ChatRecord | undefined> {
  return db.transaction(
    'r',
    [chats, branches, messageRows, notes, summaryTable, handoffs, preferenceTable],
    async () => {
      const [row, branch, messages, noteRows, summaries, links, preferences] = await Promise.all([
        chats.get(chat),
        branches.get(chat),
        messageRows.where({ chat }).toArray(),
        notes.where({ chat }).toArray(),
        summaryTable.where({ chat }).toArray(),
        handoffs.where({ from: chat }).toArray(),
        preferenceTable.get(chat),
      ]);
      if (!row) return undefined;
      const { stored: _, renewedAt: __, ...facts } = row;
      return {
        chat: facts,
        branch: branch && withoutChat(branch),
        messages: messages.map(withoutChat),
        notes: noteRows,
        summaries,
        handoffs: links,
        preferences: preferences && withoutChat(preferences),
      };
    },
  );
}

/** It reads only the tables named here, so keys cannot get in. */
export async function writeBackup(
  settings: StoredSettings,
  onProgress: (share: number) => void,
  recipes: Recipe[] = [],
): Promise<{ file: Blob; chats: number }> {
  const header = { createdAt: Date.now(), settings, accounts: await accounts.toArray(), recipes };
  const portions: Blob[] = [];
  let portion = `[\n${backupLine({ format: BACKUP_FORMAT, version: BACKUP_VERSION, ...header })},\n`;
  let count = 0;
  const keys = await chats.toCollection().primaryKeys();
  for (const key of keys) {
    const record = await readRecord(key);
    if (!record) continue;
    portion += `${backupLine(record)},\n`;
    if (portion.length > PORTION_CHARS) {
      portions.push(new Blob([portion]));
      portion = '';
    }
    onProgress(++count / keys.length);
  }
  const file = new Blob([...portions, portion, backupLine({ chats: count }), '\n]\n'], { type: 'application/json' });
  return { file, chats: count };
}
