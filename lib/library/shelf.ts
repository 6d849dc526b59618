/** What the library page reads. It opens the database itself, so it shows at once, without waking the worker. */
import type { Message } from '../conversation/model';
import { chainsOf } from '../store/chains';
import { branches, type ChatRow, chats, messageRows } from '../store/chats';
import { handoffs, type NoteRow, notes } from '../store/notes';
import { preferenceRows } from '../store/preferences';
import { type SummaryRow, summaries } from '../summarizers/jobs/summaries';

export interface ShelfEntry extends ChatRow {
  notes: number;
  pins: number;
}

/** Chains, the most recently opened first. A chat on its own is a chain of one. */
export type Shelf = ShelfEntry[][];

export const SHELF_TABLES = ['chats', 'handoffs', 'notes', 'preferences'];

export async function loadShelf(): Promise<Shelf> {
  const [rows, links, noted, preferences] = await Promise.all([
    chats.toArray(),
    handoffs.toArray(),
    notes.orderBy('chat').keys(),
    preferenceRows.toArray(),
  ]);
  const entries = new Map<unknown, ShelfEntry>(rows.map((row) => [row.key, { ...row, notes: 0, pins: 0 }]));
  for (const entry of noted.flatMap((chat) => entries.get(chat) ?? [])) entry.notes++;
  for (const { chat, pins = [] } of preferences) Object.assign(entries.get(chat) ?? {}, { pins: pins.length });
  const chains = chainsOf(links);
  const newestFirst = rows.sort((a, b) => b.openedAt - a.openedAt);
  return [...new Set(newestFirst.map(({ key }) => chains.get(key) ?? [key]))].map((chain) =>
    chain.flatMap((key) => entries.get(key) ?? []),
  );
}

export interface ChatContents {
  notes: NoteRow[];
  summaries: SummaryRow[];
  pins: string[];
  versions: string[];
}

export async function loadContents(chat: string): Promise<ChatContents> {
  const [noteRows, summaryRows, preferences, branch] = await Promise.all([
    notes.where({ chat }).toArray(),
    summaries.all({ key: chat, ordinary: true }),
    preferenceRows.get(chat),
    branches.get(chat),
  ]);
  return {
    notes: noteRows.sort((a, b) => b.createdAt - a.createdAt),
    summaries: summaryRows.sort((a, b) => b.createdAt - a.createdAt),
    pins: preferences?.pins ?? [],
    versions: branch?.versions ?? [],
  };
}

export async function loadRun(chat: string, versions: string[]): Promise<{ version: string; message: Message }[]> {
  return (await messageRows.bulkGet(versions.map((version) => [chat, version]))).flatMap((row) => row ?? []);
}
