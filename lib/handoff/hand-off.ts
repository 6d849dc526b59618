import type { OpenChat } from '../chat/open-chat';
import type { Tab } from '../chat/tab';
import { isVisible } from '../conversation/model';
import { errorText } from '../messaging/service';
import type { Note, NoteRequest } from '../note/request';
import { findSignature } from '../note/signature';
import { branches, chats, messageRows, saveMessages } from '../store/chats';
import { db } from '../store/db';
import { tryWrite } from '../store/disk-fault';
import { handoffs, notes } from '../store/notes';
import { type Delivery, dispatch } from './delivery';
import type { Destination } from './destination';
import { withDraft } from './with-draft';

export interface HandoffResult {
  /** To copy, whatever else happened. */
  text: string;
  method: Note['method'];
  /** Why no fresh chat opened. */
  failure?: string;
  /** The note should have gone into the library, and could not. */
  unsaved: boolean;
}

/** A note with all that sending it takes. It is plain data, so a review can hold it after its chat has closed. */
export interface Outgoing extends Pick<Delivery, 'draft' | 'site' | 'from' | 'expected'> {
  note: Omit<Delivery['note'], 'id' | 'createdAt'>;
  url: string;
  /** The last of the chat's messages that the note stands for. */
  through?: string;
}

export function outgoingNote(
  chat: OpenChat,
  destination: Destination,
  { pins, overrides, preset, messages }: NoteRequest,
  { text, tokens, method, files }: Omit<Note, 'sources'>,
  { draft = '', through = chat.conversation?.messages.at(-1)?.id }: { draft?: string; through?: string },
): Outgoing {
  const { key, ordinary, temporary, unproven, view, tab, reading } = chat;
  const messageCount = findSignature(text)?.messages ?? messages.filter(isVisible).length;
  const sizes = { tokens, tokensBefore: reading?.tokens ?? 0, messageCount };
  const { project } = destination;
  const sameSite = destination.site.id === chat.site.id;
  return {
    note: { chat: key, text, method, files, pins, overrides, preset, ...sizes },
    draft,
    through,
    site: destination.site.id,
    url: destination.url,
    from: { key, ordinary, url: view.url, tabId: tab.id, messages: reading?.messages ?? 0 },
    expected: {
      temporary,
      unproven,
      ...(sameSite && { account: view.account.id, project, modelLabel: view.modelLabel }),
    },
  };
}

/** For a note that has waited in a review, while its chat may have been moved. */
export function redirected(outgoing: Outgoing, { site, url, project }: Destination): Outgoing {
  return outgoing.site === site.id ? { ...outgoing, url, expected: { ...outgoing.expected, project } } : outgoing;
}

function store({ id, note }: Delivery, through: string | undefined, chat: OpenChat | undefined): Promise<void> {
  const own = chat?.settings.keepTranscripts ? (chat.conversation?.messages ?? []) : [];
  // Without that message, the chat is on another branch by now, and the note has to stand for itself.
  const span = own.slice(0, own.findIndex((message) => message.id === through) + 1);
  return db.transaction('rw', [chats, branches, messageRows, notes, handoffs], async () => {
    const versions = await saveMessages(note.chat, span);
    // The library lists notes under their chat, even one whose transcript is not kept.
    if (chat && !(await chats.get(chat.key))) {
      const { identity, conversation } = chat;
      await chats.put({ ...identity, title: conversation?.title, coverage: 'partial', openedAt: note.createdAt });
    }
    await notes.put({ ...note, versions });
    await handoffs.put({ id, note: note.id, from: note.chat, createdAt: note.createdAt });
  });
}

/**
 * Stores the note, and opens the fresh chat that will ask for it. Repeating it with the same `id` changes nothing.
 * Without `chat`, the note's originals are not stored.
 */
export async function handOff(
  id: string,
  outgoing: Outgoing,
  beside: Tab | undefined,
  chat?: OpenChat,
): Promise<HandoffResult> {
  const { url, through, note, ...rest } = outgoing;
  const delivery: Delivery = {
    ...rest,
    id,
    note: { ...note, id, createdAt: Date.now() },
    state: 'waiting',
  };
  const unsaved = rest.from.ordinary && !(await tryWrite(() => store(delivery, through, chat)));
  const failure = await dispatch(delivery, { url }, beside).then(() => undefined, errorText);
  return { text: withDraft({ ...note, ...rest }), method: note.method, failure, unsaved };
}
