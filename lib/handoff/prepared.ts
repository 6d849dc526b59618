/** While a hint says that a note is ready, one is: it waits in session storage, since the worker stops when idle. */
import type { OpenChat } from '../chat/open-chat';
import type { Cause, Meter } from '../chat/protocol';
import { hash, spanHash } from '../conversation/hash';
import type { Note, NoteRequest } from '../note/request';
import { writeNote } from '../note/write-note';
import { sweepClosedTabs, tabMap } from '../store/tab-map';
import { noteRequestFor } from './note-request';

type Written = Omit<Note, 'sources'>;

const prepared = tabMap<{ stamp: string; note: Written }>('prepared');

/** A draft changes `maxChars`, but matters only if the note then does not fit. */
function stampOf({ limits }: OpenChat, { messages, count: _, maxChars: __, ...rest }: NoteRequest): string {
  return hash([spanHash(messages), messages.at(-1)?.unfinished, limits.family, limits.composerLimit, rest]);
}

/** The note for a handoff to the same site: the prepared one, if nothing that it depends on has changed. */
export async function noteFor(chat: OpenChat, request: NoteRequest): Promise<Written> {
  const ready = await prepared.get(chat.tab.id);
  const fits = ready && ready.note.text.length <= (request.maxChars ?? Infinity);
  return fits && ready.stamp === stampOf(chat, request) ? ready.note : writeNote(request);
}

export async function prepareNote({
  chat,
  cause,
  meter,
}: {
  chat: OpenChat;
  cause: Cause;
  meter: Meter;
}): Promise<void> {
  const offered = meter.hint?.actions?.some(({ value }) => value === 'handoff');
  if (!offered || cause === 'changed' || chat.view.tail.streaming) return;
  // Whatever fails here fails again at the press, where the user can be told.
  await navigator.locks
    .request(`prepare:${chat.tab.id}`, async () => {
      const request = await noteRequestFor(chat, chat);
      const stamp = stampOf(chat, request);
      if ((await prepared.get(chat.tab.id))?.stamp === stamp) return;
      const { sources: _, ...note } = writeNote(request);
      await prepared.set(chat.tab.id, { stamp, note });
      await sweepClosedTabs();
    })
    .catch(() => {});
}
