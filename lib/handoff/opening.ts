/** The message with which a fresh chat began. The user may have edited the note in it, and the site may have escaped it. */
import { isVisible, type Message } from '../conversation/model';
import { findSignature } from '../note/signature';

const SHARED_WORDS = 0.6;

export function firstQuestion(messages: readonly Message[]): Message | undefined {
  return messages.find((message) => message.role === 'user' && isVisible(message));
}

/**
 * `sent` in a form that `parseNote` reads, if it is the note that was `written`: a long draft before the note goes
 * behind it, and a first line that was deleted comes back.
 */
export function asSentNote(sent: string, written: string): string | undefined {
  const [firstLine = ''] = written.slice(findSignature(written)?.index).split('\n', 1);
  const start = findSignature(sent) ? 0 : sent.lastIndexOf('\n', sent.search(/Respool\s§+\d/)) + 1;
  const moved = start ? `${sent.slice(start)}\n\n${sent.slice(0, start).trimEnd()}` : sent;
  const signature = findSignature(moved);
  if (signature && signature.messages !== findSignature(firstLine)?.messages) return undefined;
  const wordsOf = (text: string): Set<string> => new Set(text.match(/[\p{L}\p{N}]+/gu));
  const [theirs, ours] = [wordsOf(sent), wordsOf(written)];
  // Without its first line, a short message must not pass for a note that was cut down.
  const needed = SHARED_WORDS * (signature ? Math.min(theirs.size, ours.size) : ours.size);
  if (theirs.intersection(ours).size < needed) return undefined;
  return signature ? moved : `${firstLine}\n${sent}`;
}
