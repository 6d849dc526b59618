/** Decides where a chat's messages come from: the site's history, the store, or the page. */
import { activeBranch } from '../conversation/branch';
import type { Conversation } from '../conversation/model';
import {
  shownLeaf,
  shownMessages,
  showsNews,
  withEarlierVisits,
  withLiveTurns,
  withUnreadTurns,
} from '../conversation/shown';
import type { HistoryPage } from '../sites/background-contract';
import type { Snapshot } from '../sites/page-contract';
import type { ChatMemory } from './memory';
import type { Cause, TabView } from './protocol';
import { readHistory } from './read-history';

export interface Sources {
  /** Absent where the site has no history to read, or the chat has no id yet. */
  history?: () => AsyncIterable<HistoryPage>;
  /** Every turn that the page has shown. */
  transcript: () => Promise<Snapshot>;
}

export interface Found {
  conversation?: Conversation;
  /** What may be stored: the conversation without a live turn or a branch that only this tab shows. */
  settled?: Conversation;
  source: 'history' | 'page';
}

const FIRST_MISS_PAUSE_MS = 2000;

function onScreenBranch(memory: ChatMemory, tail: Snapshot): Conversation | undefined {
  const { history, tree } = memory;
  if (!history || !tree) return history;
  const selected = (): Conversation =>
    memory.leaf ? { ...history, messages: activeBranch(tree, memory.leaf) } : history;
  // Turns above a fork belong to both branches, so scrolling to them selects neither.
  if (shownLeaf(tree, selected().messages, tail)) memory.leaf = shownLeaf(tree, history.messages, tail);
  return selected();
}

const alwaysReads = (cause: Cause): boolean => cause !== 'changed' && cause !== 'refresh';

function needsRead(memory: ChatMemory, { tail, fault, fromStart }: TabView, cause: Cause): boolean {
  // The page has all of a chat's first turn, and the site may not have stored it yet.
  if (!memory.history && fromStart && tail.streaming) return false;
  if (alwaysReads(cause)) return true;
  const known = onScreenBranch(memory, tail);
  if (!known) return !fault;
  if (fault || !showsNews(known.messages, tail)) return false;
  // Markup that never matches its source must not turn scrolling into polling.
  return !memory.misses || Date.now() > memory.readAt + FIRST_MISS_PAUSE_MS * 4 ** memory.misses;
}

async function refreshHistory(
  memory: ChatMemory,
  view: TabView,
  cause: Cause,
  pages: AsyncIterable<HistoryPage>,
): Promise<void> {
  const { conversation, tree, fault } = await readHistory(
    pages,
    memory.history,
    cause === 'opened' || cause === 'retry',
  );
  if (conversation) Object.assign(memory, { history: conversation, tree, leaf: undefined });
  const unexplained = !alwaysReads(cause) && showsNews(onScreenBranch(memory, view.tail)?.messages ?? [], view.tail);
  Object.assign(memory, { fault, readAt: Date.now(), misses: unexplained ? memory.misses + 1 : 0 });
}

async function fromPage(memory: ChatMemory, view: TabView, sources: Sources): Promise<Found> {
  if (view.tail.streaming && memory.shown?.messages.length) {
    const messages = withLiveTurns(memory.shown.messages, view.tail);
    return { source: 'page', conversation: { ...memory.shown, messages } };
  }
  const snapshot = await sources.transcript();
  const earlier = memory.history;
  // A chat that has an id has messages, so none on the page means that they have not loaded.
  if (!snapshot.turns.length && view.place.chatId) return { source: 'page', conversation: earlier };
  const isNew = !view.place.chatId && !snapshot.turns.length;
  const whole = !snapshot.lopsided && (isNew || view.fromStart || (snapshot.whole && !sources.history));
  const joined = earlier && !whole ? withEarlierVisits(earlier.messages, snapshot) : undefined;
  const conversation: Conversation = {
    messages: joined ?? shownMessages(snapshot),
    coverage: whole || (joined && earlier?.coverage === 'complete') ? 'complete' : 'partial',
  };
  memory.shown = conversation;
  // A failed history read is a passing state; storing the page's copy would later pass it off as history.
  const storable = !sources.history && !snapshot.streaming && !snapshot.lopsided && (whole || joined || !earlier);
  // The next visit joins its turns to these, whether or not the worker has stopped meanwhile.
  if (storable && view.place.chatId) memory.history = conversation;
  return { source: 'page', conversation, settled: storable ? conversation : undefined };
}

/** A count that the page shows includes the draft, so it is not part of what is stored. */
function withPageCount(found: Found, { tokens }: Snapshot): Found {
  const { conversation } = found;
  const last = conversation?.messages.at(-1);
  if (!conversation || !last || !tokens) return found;
  const messages = conversation.messages.with(-1, { ...last, usage: { total: tokens } });
  return { ...found, conversation: { ...conversation, messages } };
}

export async function findConversation(
  memory: ChatMemory,
  view: TabView,
  cause: Cause,
  sources: Sources,
): Promise<Found> {
  if (!sources.history) return withPageCount(await fromPage(memory, view, sources), view.tail);
  if (needsRead(memory, view, cause)) await refreshHistory(memory, view, cause, sources.history());
  else if (!memory.readAt) memory.fault = view.fault;
  const known = onScreenBranch(memory, view.tail);
  if (!known) return fromPage(memory, view, sources);
  // While the history cannot be read, several turns may have been added to it.
  const conversation = memory.fault
    ? withUnreadTurns(known, await sources.transcript())
    : { ...known, messages: withLiveTurns(known.messages, view.tail) };
  return { source: 'history', conversation, settled: memory.history };
}
