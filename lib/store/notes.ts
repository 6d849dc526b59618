import type { Note } from '../note/request';
import { db } from './db';
import type { Carried } from './preferences';

export interface NoteRow extends Pick<Note, 'text' | 'tokens' | 'method' | 'files'>, Carried {
  id: string;
  chat: string;
  createdAt: number;
  /** The chat's messages that it was written from. They do not expire while the note exists. Empty if not kept. */
  versions: string[];
  /** Visible messages behind the note, over the whole chain. */
  messageCount: number;
  /** The size of the chat that it replaces. */
  tokensBefore: number;
}

/** The link between a chat and its successor. */
export interface HandoffRow {
  id: string;
  note: string;
  from: string;
  createdAt: number;
  /** Set once the note has been sent and the fresh chat has its id. */
  to?: string;
  toUrl?: string;
}

export const notes = db.table<NoteRow, string>('notes');
export const handoffs = db.table<HandoffRow, string>('handoffs');

/** The note that a chat began from. */
export async function openingNote(chat: string): Promise<NoteRow | undefined> {
  const handoff = await handoffs.get({ to: chat });
  return handoff && notes.get(handoff.note);
}
