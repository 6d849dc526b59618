import { spanHash } from '../../conversation/hash';
import type { Message } from '../../conversation/model';
import type { ModelSummary } from '../../note/request';
import { openingNote } from '../../store/notes';
import type { ChatHandle } from '../../store/preferences';
import type { SummarizerId } from '../setup/choices';
import { type Row, shelf } from './shelf';
import type { Cost } from './spend';

export interface SummaryRow extends Row, ModelSummary {
  /** The hash of the messages that it covers. It holds for any branch that begins with them. */
  span: string;
  summarizer: SummarizerId;
  model?: string;
  /** The hash of the summarizer, model and instructions that made it. */
  recipe: string;
  /** The chat's size when it was asked for. */
  atTokens: number;
  cost: Cost;
  createdAt: number;
}

/** The earlier ones serve after an edit or on another branch. */
const KEPT_A_CHAT = 12;

export const summaries = shelf<SummaryRow>('summaries');

export async function saveSummary(chat: ChatHandle, row: SummaryRow): Promise<void> {
  await summaries.put(chat, row);
  const oldest = (await summaries.all(chat)).sort((a, b) => b.createdAt - a.createdAt).slice(KEPT_A_CHAT);
  await summaries.delete(
    chat,
    oldest.map(({ id }) => id),
  );
}

/** Of the rows that hold for these messages, the one that covers most of them; the newest among equals. */
export function furthest(rows: SummaryRow[], messages: readonly Message[]): SummaryRow | undefined {
  return rows
    .filter(({ covers }) => covers <= messages.length)
    .sort((a, b) => b.covers - a.covers || b.createdAt - a.createdAt)
    .find(({ span, covers }) => span === spanHash(messages.slice(0, covers)));
}

/** What models wrote of this chat, and of the earlier chats of its chain, whose messages lead its own. */
export async function modelSummaries(chat: ChatHandle): Promise<SummaryRow[]> {
  const earlier = new Set<string>();
  for (let note = await openingNote(chat.key); note && !earlier.has(note.chat); note = await openingNote(note.chat)) {
    earlier.add(note.chat);
  }
  const rows = await Promise.all([chat, ...[...earlier].map((key) => ({ key, ordinary: true }))].map(summaries.all));
  return rows.flat().filter(({ summarizer }) => summarizer !== 'on-device');
}
