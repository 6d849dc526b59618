/** What happens when a file and this device both have a transcript of one chat. */
import { linkInOrder } from '../../conversation/branch';
import type { Message } from '../../conversation/model';
import { type ChatRow, hasWholeTranscript, loadConversation } from '../chats';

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

/** A file's messages as of `time`, continued by a later, partial reading on this device, where the two overlap. */
export async function withLaterTurns(messages: Message[], time: number, local?: ChatRow): Promise<Message[]> {
  if (!local || local.openedAt <= time) return messages;
  const own = (await loadConversation(local.key))?.messages ?? [];
  const places = new Map(messages.map(({ id }, place) => [id, place]));
  const shared = own.findLastIndex(({ id }) => places.has(id));
  const place = places.get(own[shared]?.id ?? '');
  if (place === undefined || shared === own.length - 1) return messages;
  return linkInOrder([...messages.slice(0, place + 1), ...own.slice(shared + 1)]);
}
