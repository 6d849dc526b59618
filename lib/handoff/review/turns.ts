/** The messages that a review can hand off from, a screenful at a time. */
import { isVisible, type Message, spokenText } from '../../conversation/model';

export interface Turn {
  id: string;
  /** From 1, among the messages that a person sees. */
  number: number;
  role: Message['role'];
  snippet: string;
}

const MOST_TURNS = 30;
const SNIPPET_CHARS = 110;
const LEAD_CHARS = 30;

export function turnAt(visible: readonly Message[], index: number, offset = 0): Turn | undefined {
  const message = visible[index];
  if (!message) return undefined;
  const start = Math.max(0, offset - LEAD_CHARS);
  const words = spokenText(message)
    .slice(start, start + SNIPPET_CHARS)
    .replace(/\s+/g, ' ')
    .trim();
  return { id: message.id, number: index + 1, role: message.role, snippet: start ? `…${words}` : words };
}

/** Newest first: the messages that hold the query, after the one that has it as its number. */
export function findTurns(messages: readonly Message[], query: string): Turn[] {
  const visible = messages.filter(isVisible);
  const wanted = query.trim().toLowerCase();
  const numbered = /^#?[\d,. ]+$/.test(wanted) ? turnAt(visible, Number(wanted.replace(/\D/g, '')) - 1) : undefined;
  const found = numbered ? [numbered] : [];
  for (let index = visible.length - 1; index >= 0 && found.length < MOST_TURNS; index--) {
    const offset = spokenText(visible[index] as Message)
      .toLowerCase()
      .indexOf(wanted);
    const turn = offset >= 0 && index + 1 !== numbered?.number && turnAt(visible, index, offset);
    if (turn) found.push(turn);
  }
  return found;
}
