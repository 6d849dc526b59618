/** Writes a review's note. After a change of choices it writes it again, with the user's edits made again. */
import type { OpenChat } from '../../chat/open-chat';
import type { TokenFamily } from '../../meter/limits';
import { estimateTokens } from '../../meter/tokens';
import type { Override, Preset } from '../../note/request';
import { unsupportedTerms } from '../../note/unsupported';
import { writeNote } from '../../note/write-note';
import type { NoteSize } from '../../store/settings';
import { editsBetween } from '../chain';
import { otherSite, samePlace } from '../destination';
import { type Outgoing, outgoingNote } from '../hand-off';
import { noteRequestFor } from '../note-request';
import { asSentNote } from '../opening';
import { pinsLeftIn } from '../pins';
import { noteFor } from '../prepared';
import { carryEdits, type LostEdit } from './carry-edits';

export interface Choices {
  preset: Preset;
  size: NoteSize;
  site: string;
  /** The message to hand off from. Without one, the newest. */
  through?: string;
}

export interface ReviewNote {
  /** As it was written, before the edits in `text`. */
  outgoing: Outgoing;
  text: string;
  next: string;
  budget: number;
  maxChars?: number;
  family: TokenFamily;
  /** Edits from before the last rewrite. */
  edits: Override[];
  /** The chat's own pins when it was written. */
  chatPins: string[];
  /** Names and numbers in a model's summary that the chat does not have. */
  unsupported: string[];
  /** Edits that the last rewrite could not make again. */
  lost: LostEdit[];
}

/** The note as the user has left it, with its edits recorded for the later notes of the chain. */
export function asEdited({ outgoing, text, family }: ReviewNote): Outgoing {
  const { note } = outgoing;
  const pins = pinsLeftIn(asSentNote(text, note.text) ?? text, note.pins ?? []);
  const overrides = [...(note.overrides ?? []), ...editsBetween(note.text, text)];
  return { ...outgoing, note: { ...note, text, tokens: estimateTokens(text, family), pins, overrides } };
}

/** The pins as edited in the note, with whatever has been pinned or unpinned in the chat meanwhile. */
function pinsAfter(previous: ReviewNote, chatPins: string[]): string[] {
  const known = (pin: string): boolean => previous.chatPins.includes(pin);
  const kept = (asEdited(previous).note.pins ?? []).filter((pin) => !known(pin) || chatPins.includes(pin));
  return [...new Set([...kept, ...chatPins.filter((pin) => !known(pin))])];
}

export async function rewrite(
  chat: OpenChat,
  { site, ...choices }: Choices,
  { next, draft, previous }: { next: string; draft: string; previous?: ReviewNote },
): Promise<ReviewNote> {
  const sameSite = site === chat.site.id;
  const destination = sameSite ? samePlace(chat) : await otherSite(site, chat.temporary);
  const plain = await noteRequestFor(chat, destination, { ...choices, next: next.trim() || undefined, draft });
  const { pins: chatPins = [], overrides = [], budget, maxChars, messages, summary } = plain;
  const written = previous?.outgoing.note.text;
  const edits = previous && written ? [...previous.edits, ...editsBetween(written, previous.text)] : [];
  const pins = previous ? pinsAfter(previous, chatPins) : chatPins;
  const request = { ...plain, pins, overrides: [...overrides, ...edits] };
  const note = sameSite ? await noteFor(chat, request) : writeNote(request);
  const known = chat.conversation?.messages.some((message) => message.id === choices.through);
  return {
    outgoing: outgoingNote(chat, destination, request, note, { draft, through: known ? choices.through : undefined }),
    ...(previous && written ? carryEdits(written, previous.text, note.text) : { text: note.text, lost: [] }),
    next,
    budget,
    maxChars,
    family: destination.limits.family,
    edits,
    chatPins,
    unsupported: summary && note.method === 'model' ? unsupportedTerms(summary.text, messages) : [],
  };
}
