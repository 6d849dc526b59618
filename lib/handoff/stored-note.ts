import type { Tab } from '../chat/tab';
import { t } from '../i18n';
import { chats } from '../store/chats';
import { tryWrite } from '../store/disk-fault';
import { handoffs, type NoteRow, notes } from '../store/notes';
import { dispatch } from './delivery';
import type { Destination } from './destination';

/** Starts a fresh chat from a note in the library. The chat that it came from need not exist any more. */
export async function startFromStoredNote(noteId: string, destination: Destination, beside?: Tab): Promise<void> {
  const row = await notes.get(noteId);
  if (!row) throw new Error(t('That note is no longer in the library.'));
  await startFromNote(row, destination, beside);
}

export async function startFromNote(row: NoteRow, destination: Destination, beside?: Tab): Promise<void> {
  const { versions: _versions, ...note } = row;
  const id = crypto.randomUUID();
  const from = {
    key: note.chat,
    ordinary: true,
    url: (await chats.get(note.chat))?.url ?? '',
    messages: note.messageCount,
  };
  await tryWrite(() => handoffs.put({ id, note: note.id, from: note.chat, createdAt: Date.now() }));
  const expected = { temporary: false };
  await dispatch(
    { id, note, draft: '', site: destination.site.id, from, expected, state: 'waiting' },
    destination,
    beside,
  );
}
