/** What happens when a file and this device both have a transcript of one chat. */
import type { Conversation, Message } from '../../conversation/model';
import { hasGap, unite } from '../../conversation/unite';
import { branches, type ChatRow, hasWholeTranscript, loadMessages } from '../chats';

interface Offered {
  whole: boolean;
  /** It had expired, and only the messages behind its notes and pins are left. */
  remains?: true;
  time: number;
}

/** A whole transcript beats a partial one, which beats remains. Of equals, the newer wins. */
export function isBetter({ whole, remains, time }: Offered, local: ChatRow | undefined): boolean {
  if (!local?.stored) return true;
  if (whole !== hasWholeTranscript(local)) return whole;
  return remains === local.stored.remains ? time > local.openedAt : !remains;
}

/** What is left of an expired transcript need not be one run, so a gap is marked wherever a parent is missing. */
function withGapsMarked(remains: Message[], others: Message[]): Message[] {
  const known = new Set([...remains, ...others].map(({ id }) => id));
  return remains.map((message) => (known.has(message.parent ?? '') ? message : { ...message, parent: null }));
}

/** A file's transcript, together with whatever only this device has of the chat. */
export async function withStoredTurns(
  messages: Message[],
  { whole, time }: Offered,
  local: ChatRow | undefined,
): Promise<Pick<Conversation, 'messages' | 'coverage'>> {
  const asOffered = { messages, coverage: whole ? 'complete' : 'partial' } as const;
  const branch = local && (await branches.get(local.key));
  const stored = branch && (await loadMessages(branch.chat, branch.versions));
  if (!local || !branch || !stored?.length) return asOffered;
  const own = branch.remains ? withGapsMarked(stored, messages) : stored;
  const ids = new Set(messages.map(({ id }) => id));
  if (own.every(({ id }) => ids.has(id))) return asOffered;

  const apart = !own.some(({ id }) => ids.has(id));
  // Two whole transcripts that share nothing part ways at the first message.
  if (apart && whole && hasWholeTranscript(local)) return asOffered;
  // A chat can be opened without being read to its end, so the messages' own times count for more.
  const [ours, theirs] = [own.at(-1)?.time, messages.at(-1)?.time];
  const ownIsLater = apart && ours && theirs ? ours > theirs : local.openedAt > time;
  // Nothing comes before the start of a whole transcript.
  const united = ownIsLater || (apart && whole) ? unite(messages, own) : unite(own, messages);
  return { messages: united, coverage: whole && !apart && !hasGap(united) ? 'complete' : 'partial' };
}
