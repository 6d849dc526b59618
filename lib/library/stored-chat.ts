/** Notes for chats that no tab shows. */
import type { Tab } from '../chat/tab';
import { isVisible, type Message, partText } from '../conversation/model';
import { type Destination, otherSite } from '../handoff/destination';
import { noteRequestFor } from '../handoff/note-request';
import { startFromNote, startFromStoredNote } from '../handoff/stored-note';
import { t } from '../i18n';
import { estimateTokens } from '../meter/tokens';
import type { NoteRequest } from '../note/request';
import { writeNote } from '../note/write-note';
import { branches, type ChatRow, chats, loadMessages } from '../store/chats';
import { tryWrite } from '../store/disk-fault';
import { type NoteRow, notes } from '../store/notes';
import { loadPreferences } from '../store/preferences';
import { type NoteSize, resolveSettings } from '../store/settings';
import { loadLayers } from '../store/settings-store';

type Room = Pick<Destination, 'limits' | 'thresholds'>;

interface StoredChat {
  row: ChatRow;
  versions: string[];
  messages: Message[];
  newestNote?: NoteRow;
}

export async function storedChat(key: string): Promise<StoredChat> {
  const [row, branch, own] = await Promise.all([
    chats.get(key),
    branches.get(key),
    notes.where({ chat: key }).sortBy('createdAt'),
  ]);
  if (!row) throw new Error(t('That chat is no longer in the library.'));
  const versions = branch?.versions ?? [];
  return { row, versions, messages: (await loadMessages(key, versions)) ?? [], newestNote: own.at(-1) };
}

/** Where the transcript is gone, the newest note stands in for it, and the writer fits that to the room. */
async function requestFor(
  { row, messages, newestNote }: StoredChat,
  room: Room,
  size?: NoteSize,
): Promise<NoteRequest> {
  const chat = { key: row.key, ordinary: true };
  const preferences = await loadPreferences(chat);
  const { values: settings } = resolveSettings({ ...(await loadLayers()), chat: preferences.settings }, row);
  const fromNote: Message[] = newestNote
    ? [{ id: newestNote.id, parent: null, role: 'user', parts: [{ type: 'text', text: newestNote.text }] }]
    : [];
  const conversation = messages.length
    ? { title: row.title, messages, coverage: row.stored?.remains ? ('partial' as const) : row.coverage }
    : { title: row.title, messages: fromNote, coverage: 'complete' as const };
  return noteRequestFor({ ...chat, conversation, settings, preferences }, room, { size });
}

/** For another chat to refer to: the note that the user last handed off with, unless the chat has gone on since. */
export async function referenceNote(chat: StoredChat, room: Room): Promise<string> {
  const { newestNote, versions } = chat;
  if (newestNote && (!versions.length || newestNote.versions.at(-1) === versions.at(-1))) return newestNote.text;
  const request = await requestFor(chat, room, 'brief');
  return writeNote({ ...request, recall: false }).text;
}

async function writeAndStore(chat: StoredChat, room: Room): Promise<NoteRow> {
  const request = await requestFor(chat, room);
  const { text, tokens, method, files } = writeNote(request);
  const { pins, overrides, preset } = request;
  const said = chat.messages.flatMap(({ parts }) => parts.map(partText));
  const note = {
    ...{ text, tokens, method, files, pins, overrides, preset },
    id: crypto.randomUUID(),
    chat: chat.row.key,
    createdAt: Date.now(),
    versions: chat.versions,
    messageCount: (!chat.versions.length && chat.newestNote?.messageCount) || request.messages.filter(isVisible).length,
    tokensBefore:
      said.reduce((sum, part) => sum + estimateTokens(part, room.limits.family), 0) ||
      (chat.newestNote?.tokensBefore ?? 0),
  };
  await tryWrite(() => notes.add(note));
  return note;
}

/** From a stored note as it is, or from one that is written now to fit the site. */
export async function startFromLibrary(
  key: string,
  noteId: string | undefined,
  site: string,
  beside?: Tab,
): Promise<void> {
  const destination = await otherSite(site);
  if (!noteId) return startFromNote(await writeAndStore(await storedChat(key), destination), destination, beside);
  const { composerLimit = Number.POSITIVE_INFINITY, family } = destination.limits;
  const text = (await notes.get(noteId))?.text ?? '';
  if (text.length > composerLimit || estimateTokens(text, family) > destination.thresholds.room) {
    throw new Error(
      t('This note is too long for {site}. “Start fresh chat” writes one that fits.', { site: destination.site.name }),
    );
  }
  await startFromStoredNote(noteId, destination, beside);
}
