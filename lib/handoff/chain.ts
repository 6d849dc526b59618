/** A chat that began from a note is summarized from the originals behind that note, so nothing wears away. */
import { type Conversation, type Message, spokenText } from '../conversation/model';
import { overridesBetween } from '../note/overrides';
import { parseNote } from '../note/parse-note';
import type { Override } from '../note/request';
import { loadMessages } from '../store/chats';
import { type NoteRow, openingNote } from '../store/notes';
import { asSentNote, firstQuestion } from './opening';

/** A longer reply to a bare note did more than confirm it. */
const CONFIRMATION_CHARS = 600;

export interface Chain {
  messages: Message[];
  /** What the user changed in the notes that those messages replace. */
  overrides: Override[];
  /** One of those notes was written from only part of its chat. */
  partial: boolean;
}

/** A line that was added under the pins lives on as a pin. */
export function editsBetween(written: string, edited: string): Override[] {
  return overridesBetween(written, edited).filter((edit) => edit.type !== 'add' || edit.section !== 'pins');
}

/** The messages with the opening note taken out. What the user wrote beside it stays. */
function withoutNote(messages: Message[], opening: Message, draft: string): Message[] {
  const others = opening.parts.filter((part) => part.type !== 'text');
  const rest = messages.slice(messages.indexOf(opening) + 1);
  if (draft) return [{ ...opening, parts: [{ type: 'text', text: draft }, ...others] }, ...rest];
  const next = firstQuestion(rest);
  const reply = rest.slice(0, next && rest.indexOf(next));
  const confirms = reply.map(spokenText).join('').length < CONFIRMATION_CHARS;
  return [...(others.length ? [{ ...opening, parts: others }] : []), ...rest.slice(confirms ? reply.length : 0)];
}

/** What a chat adds to its note. Undefined on a branch whose first message is something else. */
function beyondNote({ messages, coverage }: Conversation, note: NoteRow): Chain | undefined {
  const { text, overrides = [] } = note;
  const partial = parseNote(text)?.partial ?? false;
  const opening = firstQuestion(messages);
  const sent = opening && asSentNote(spokenText(opening), text);
  const parsed = sent && parseNote(sent);
  if (!opening || !sent || !parsed) return coverage === 'partial' ? { messages, overrides, partial } : undefined;
  // Compared now and not when the link was made, since a sent message can be edited too.
  return {
    messages: withoutNote(messages, opening, parsed.draft),
    overrides: [...overrides, ...editsBetween(text, sent)],
    partial,
  };
}

/** Where a link's originals are gone, its note stays in place, and the note writer merges it. */
export async function chainOf(key: string, conversation: Conversation): Promise<Chain> {
  const visited = new Set<string>();
  const later: Chain[] = [];
  let link = { key, ...conversation };
  while (!visited.has(link.key)) {
    visited.add(link.key);
    const note = await openingNote(link.key);
    const originals = note?.versions.length ? await loadMessages(note.chat, note.versions) : undefined;
    const own = note && originals && beyondNote(link, note);
    if (!note || !originals || !own) break;
    later.unshift(own);
    link = { key: note.chat, messages: originals, coverage: own.partial ? 'partial' : 'complete' };
  }
  // Each note records the edits made before it, so the newest has them all.
  return {
    messages: [link, ...later].flatMap(({ messages }) => messages),
    overrides: later.at(-1)?.overrides ?? [],
    partial: later.some(({ partial }) => partial),
  };
}
