import { linkInOrder } from '../conversation/branch';
import type { ChatFacts, Conversation, Message } from '../conversation/model';
import { HistoryError, type HistoryFault, type HistoryPage } from '../sites/background-contract';

/** At 20 turns a page, this is 20,000 messages. It also ends a cursor that goes round in circles. */
const MOST_PAGES = 500;

export interface HistoryResult {
  /** Absent when the read failed and the known conversation is the better one. */
  conversation?: Conversation;
  tree?: Message[];
  fault?: HistoryFault;
}

/**
 * Reads pages, newest first, until they reach the start of the chat or meet the known messages.
 * `deepen` reads on past known messages that are themselves only part of the chat.
 */
export async function readHistory(
  pages: AsyncIterable<HistoryPage>,
  known: Conversation | undefined,
  deepen: boolean,
): Promise<HistoryResult> {
  const positions = new Map(known?.messages.map(({ id }, index) => [id, index]));
  const seen = new Set<string>();
  const runs: Message[][] = [];
  let newest: (ChatFacts & { tree?: Message[] }) | undefined;
  let complete = false;
  let joined = false;
  let fault: HistoryFault | undefined;
  try {
    for await (const { messages, reachesStart, ...facts } of pages) {
      newest ??= facts;
      runs.unshift(messages.filter(({ id }) => !seen.has(id)));
      for (const { id } of messages) seen.add(id);
      complete = reachesStart;
      if (complete || runs.length === MOST_PAGES) break;
      const join = positions.get(messages[0]?.id ?? '');
      if (known && join !== undefined && (known.coverage === 'complete' || !deepen)) {
        runs.unshift(known.messages.slice(0, join));
        [joined, complete] = [true, known.coverage === 'complete'];
        break;
      }
    }
  } catch (error) {
    fault = error instanceof HistoryError ? error.fault : 'unreadable';
  }
  const messages = linkInOrder(runs.flat());
  if (!messages.length) return { fault: fault ?? 'unreadable' };
  if (!complete && !joined && known && known.messages.length > messages.length) return { fault: fault ?? 'unreadable' };
  const { tree, ...facts } = newest ?? {};
  return { conversation: { ...facts, messages, coverage: complete ? 'complete' : 'partial' }, tree, fault };
}
