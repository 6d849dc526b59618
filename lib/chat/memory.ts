import type { Conversation, Message } from '../conversation/model';
import type { TokenFamily } from '../meter/limits';
import type { HistoryFault } from '../sites/background-contract';
import type { Counts } from '../store/counts';

/** What the worker holds of a chat between calls. All of it can be had again from the store or the tab. */
export interface ChatMemory {
  /** The last good reading of the site's history, or of the store. */
  history?: Conversation;
  tree?: Message[];
  /** The end of the branch on screen, where the site's server has selected another. */
  leaf?: string;
  /** The last reading of the page, where there is no history. */
  shown?: Conversation;
  fault?: HistoryFault;
  /** Whether the store has been asked. */
  loaded?: boolean;
  /** The conversation that was last written to the store. */
  saved?: Conversation;
  counts?: { family: TokenFamily; byHash: Counts; savedSize: number };
  /** Reads in a row that the page seemed to call for and that did not explain it. */
  misses: number;
  readAt: number;
}

const MOST_CHATS = 6;
const memories = new Map<string, ChatMemory>();

export function memoryOf(key: string): ChatMemory {
  const memory = memories.get(key) ?? { misses: 0, readAt: 0 };
  memories.delete(key);
  memories.set(key, memory);
  for (const oldest of memories.keys()) {
    if (memories.size <= MOST_CHATS) break;
    memories.delete(oldest);
  }
  return memory;
}

/** After the store was changed from outside, as by a deletion or a restore. */
export function forgetChats(): void {
  memories.clear();
}
