/** A chat that began from a note is summarized from the originals behind that note, so nothing wears away. */
import { isVisible, type Message, spokenText } from '../conversation/model';
import { parseNote } from '../note/parse-note';
import { loadMessages } from '../store/chats';
import { openingNote } from '../store/notes';

export function firstQuestion(messages: readonly Message[]): Message | undefined {
  return messages.find((message) => message.role === 'user' && isVisible(message));
}

/** The messages with the opening note taken out. What the user wrote beside it stays. */
function withoutNote(messages: Message[]): Message[] | undefined {
  const opening = firstQuestion(messages);
  const note = opening && parseNote(spokenText(opening));
  if (!opening || !note) return undefined;
  const start = messages.indexOf(opening);
  const others = opening.parts.filter((part) => part.type !== 'text');
  const rest = messages.slice(start + 1);
  if (note.draft) return [{ ...opening, parts: [{ type: 'text', text: note.draft }, ...others] }, ...rest];
  // The reply to a bare note only confirms it.
  const next = firstQuestion(rest);
  const files: Message[] = others.length ? [{ ...opening, parts: others }] : [];
  return [...files, ...(next ? rest.slice(rest.indexOf(next)) : [])];
}

/** Where a link's originals are gone, its note stays in place, and the note writer merges it. */
export async function chainMessages(key: string, messages: Message[]): Promise<Message[]> {
  const visited = new Set<string>();
  const later: Message[][] = [];
  let link = { key, messages };
  while (!visited.has(link.key)) {
    visited.add(link.key);
    const note = await openingNote(link.key);
    const originals = note?.versions.length ? await loadMessages(note.chat, note.versions) : undefined;
    const own = originals && withoutNote(link.messages);
    if (!note || !originals || !own) break;
    later.unshift(own);
    link = { key: note.chat, messages: originals };
  }
  return [link.messages, ...later].flat();
}
