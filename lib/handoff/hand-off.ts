import type { OpenChat } from '../chat/open-chat';
import { isVisible } from '../conversation/model';
import { errorText } from '../messaging/service';
import type { Note, NoteRequest } from '../note/request';
import { branches, chats, messageRows, saveMessages } from '../store/chats';
import { db } from '../store/db';
import { tryWrite } from '../store/disk-fault';
import { handoffs, notes } from '../store/notes';
import { type Delivery, dispatch } from './delivery';
import type { Destination } from './destination';

export interface HandoffResult {
  /** To copy, whatever else happened. */
  text: string;
  method: Note['method'];
  /** Why no fresh chat opened. */
  failure?: string;
  /** The note should have gone into the library, and could not. */
  unsaved: boolean;
}

function store(chat: OpenChat, { id, note }: Delivery, request: NoteRequest): Promise<void> {
  const { key, identity, conversation } = chat;
  const summarized = new Set(request.messages.map((message) => message.id));
  const own = conversation?.messages ?? [];
  const span = own.slice(0, own.findLastIndex((message) => summarized.has(message.id)) + 1 || undefined);
  return db.transaction('rw', [chats, branches, messageRows, notes, handoffs], async () => {
    const versions = chat.settings.keepTranscripts ? await saveMessages(key, span) : [];
    // The library lists notes under their chat, even one whose transcript is not kept.
    if (!(await chats.get(key))) {
      await chats.put({ ...identity, title: conversation?.title, coverage: 'partial', openedAt: note.createdAt });
    }
    await notes.put({ ...note, versions });
    await handoffs.put({ id, note: note.id, from: key, createdAt: note.createdAt });
  });
}

/** Stores the note, and opens the fresh chat that will ask for it. */
export async function handOff(
  chat: OpenChat,
  destination: Destination,
  request: NoteRequest,
  { text, tokens, method, files }: Note,
  draft: string,
): Promise<HandoffResult> {
  const { key, ordinary, temporary, view, tab, reading } = chat;
  const { pins, overrides, preset } = request;
  const messageCount = request.messages.filter(isVisible).length;
  const sizes = { tokens, tokensBefore: reading?.tokens ?? 0, messageCount };
  const project = chat.conversation?.project ?? view.place.project;
  const sameSite = destination.site.id === chat.site.id;
  const delivery: Delivery = {
    id: crypto.randomUUID(),
    note: {
      id: crypto.randomUUID(),
      chat: key,
      createdAt: Date.now(),
      text,
      method,
      files,
      pins,
      overrides,
      preset,
      ...sizes,
    },
    draft,
    site: destination.site.id,
    from: { key, ordinary, url: view.url, tabId: tab.id, messages: reading?.messages ?? 0 },
    expected: { temporary, ...(sameSite && { account: view.account.id, project, modelLabel: view.modelLabel }) },
    state: 'waiting',
  };
  const unsaved = ordinary && !(await tryWrite(() => store(chat, delivery, request)));
  const failure = await dispatch(delivery, destination, tab).then(() => undefined, errorText);
  return { text: draft ? `${text}\n\n${draft}` : text, method, failure, unsaved };
}
