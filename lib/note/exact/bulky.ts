import { hash } from '../../conversation/hash';
import { type Message, spokenText } from '../../conversation/model';
import { userBlocks } from '../text/blocks';
import { isData } from './works';

/** A paste, an attachment or a tool's output. */
export interface BulkyItem {
  /** Derived from the text, so it is the same in every note and every chat. */
  id: string;
  /** The file's or the tool's name; empty for a paste. */
  name: string;
  text: string;
  messageId: string;
  kind: 'file' | 'pasted' | 'tool' | 'system';
}

export const BULKY_ID = /^[\da-f]{8}$/;

const PASTE_CHARS = 600;
const NO_CUE = /$^/;

/** `label` is what an earlier note called it. */
export type Material = Omit<BulkyItem, 'id'> & { label?: string };

export function idOf(text: string): string {
  return hash(text).slice(0, 8);
}

/** All that a message holds besides its speaker's words and its code. */
export function materialOf(message: Message): Material[] {
  const { id: messageId, role, parts, hidden } = message;
  const item = (kind: Material['kind'], text: string, name = ''): Material => ({ kind, text, name, messageId });
  const attached = parts.flatMap((part) =>
    (part.type === 'file' || part.type === 'tool') && part.text?.trim() ? [item(part.type, part.text, part.name)] : [],
  );
  const text = spokenText(message);
  if (role === 'assistant' || !text.trim()) return attached;
  // The site sends its hidden prompt again by itself.
  if (role !== 'user') return hidden && role === 'system' ? attached : [...attached, item(role, text)];
  const pastes = (text.length > PASTE_CHARS ? userBlocks(text, NO_CUE) : []).filter(
    (block) => block.text.length > PASTE_CHARS && (block.type === 'paste' || (block.type === 'code' && isData(block))),
  );
  return [...attached, ...pastes.map((block) => item('pasted', block.text))];
}

/** Everything that a note may show only in part, for a `recall:` line to read from. */
export function bulkyItems(messages: readonly Message[]): BulkyItem[] {
  return messages.flatMap(materialOf).map((item) => ({ ...item, id: idOf(item.text) }));
}
