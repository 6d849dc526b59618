import type { Message } from '../../../lib/conversation/model';
import type { SectionKey } from '../../../lib/note/languages/language';
import { parseNote } from '../../../lib/note/parse-note';
import type { NoteRequest } from '../../../lib/note/request';
import { writeNote } from '../../../lib/note/write-note';
import { chat, smallTalk } from '../../support/chats';

export const OPENING = ['We are building a booking service for a small hotel.', 'Understood.'];

/** The note of a chat in which these turns are long past. */
export function noteAfter(turns: (string | Partial<Message>)[], request: Partial<NoteRequest> = {}): string {
  return writeNote({ messages: chat(...OPENING, ...turns, ...smallTalk(12)), budget: 3000, ...request }).text;
}

export function section(note: string, key: SectionKey): string {
  return (parseNote(note)?.sections[key] ?? [])
    .map(({ label, text }) => (label ? `${label}\n${text}` : text))
    .join('\n');
}

export function lineWith(note: string, words: string): string {
  return note.split('\n').find((line) => line.includes(words)) ?? '';
}
