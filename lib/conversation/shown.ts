/** Joins what the page shows with what the history said. */
import type { ShownTurn, Snapshot } from '../sites/page-contract';
import { linkInOrder } from './branch';
import { hash } from './hash';
import { type Conversation, isVisible, type Message, spokenText } from './model';
import { findOverlap, type Overlap, stitch } from './stitch';

/** One message on screen. A reply can be many messages in the history: calls, results, then the answer. */
interface Turn {
  role: ShownTurn['role'];
  messages: Message[];
}

function turnsOf(messages: readonly Message[]): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    const role = message.role === 'user' && isVisible(message) ? 'user' : 'assistant';
    const last = turns.at(-1);
    if (last && role === 'assistant' && (last.role === role || message.role === 'system')) last.messages.push(message);
    else turns.push({ role, messages: [message] });
  }
  return turns;
}

/** Markdown and its rendering agree in their letters, once link targets and list numbers are out. */
function lettersOf(text: string): string {
  return text.replace(/\]\([^)\s]{0,2000}\)|^\s{0,12}(?:\d+[.)]\s|```.*)|[^\p{L}\p{N}]/gmu, '');
}

const letterCache = new WeakMap<object, string>();

function cachedLetters(owner: object, text: () => string): string {
  const letters = letterCache.get(owner) ?? lettersOf(text());
  letterCache.set(owner, letters);
  return letters;
}

function turnLetters(messages: Message[]): string {
  return messages
    .filter(isVisible)
    .map((message) => cachedLetters(message.parts, () => spokenText(message)))
    .join('');
}

const PROBES = 8;
const PROBE_LETTERS = 24;

function sameTurn({ role, messages }: Turn, shown: ShownTurn): boolean {
  const theirs = cachedLetters(shown, () => shown.text);
  // The site may have stored only the start of a reply, or an empty place for it.
  const incomplete = messages.some((message) => message.unfinished) || !messages.some(isVisible);
  if (incomplete && theirs.length > turnLetters(messages).length) return false;
  if (shown.ids.length) return messages.some(({ id }) => shown.ids.includes(id));
  const letters = turnLetters(messages);
  if (theirs.length <= PROBE_LETTERS) return role === 'user' || theirs ? letters === theirs : !letters;
  let found = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    const start = Math.floor((probe * (theirs.length - PROBE_LETTERS)) / (PROBES - 1));
    if (letters.includes(theirs.slice(start, start + PROBE_LETTERS))) found++;
  }
  // A question is shown as typed; a reply gains citations and cards.
  return role === 'user' ? found === PROBES && letters.length < theirs.length * 1.5 : found >= PROBES * 0.75;
}

function asTurns({ turns, streaming }: Snapshot): Turn[] {
  return turns.map(({ role, text, ids }, index) => {
    const unfinished = (streaming && role === 'assistant' && index === turns.length - 1) || undefined;
    const id = ids.at(-1) ?? `shown-${hash([role, text, turns[index - 1]?.text])}`;
    return { role, messages: [{ id, parent: null, role, parts: [{ type: 'text', text }], unfinished }] };
  });
}

function flatten(turns: Turn[]): Message[] {
  return linkInOrder(turns.flatMap((turn) => turn.messages));
}

export function shownMessages(snapshot: Snapshot): Message[] {
  return flatten(asTurns(snapshot));
}

function overlapOf(known: Turn[], { turns }: Snapshot): Overlap | undefined {
  return findOverlap(known, turns, sameTurn);
}

/** Whether the page ends in a finished reply that the branch lacks: a new turn, a regeneration or another branch. */
export function showsNews(branch: readonly Message[], snapshot: Snapshot): boolean {
  const last = snapshot.turns.at(-1);
  if (snapshot.streaming || last?.role !== 'assistant' || !last.text) return false;
  const known = turnsOf(branch);
  const overlap = overlapOf(known, snapshot);
  if (overlap?.agreed !== snapshot.turns.length) return true;
  // Two versions of a reply can differ by one line, which only an exact comparison finds.
  const source = known[overlap.offset + overlap.agreed - 1]?.messages ?? [];
  return Boolean(snapshot.rewritten) && turnLetters(source) !== lettersOf(last.text);
}

/** The branch with the turns that the history does not have yet. */
export function withLiveTurns(branch: Message[], snapshot: Snapshot): Message[] {
  const known = turnsOf(branch);
  const overlap = overlapOf(known, snapshot);
  if (!overlap) {
    const { streaming, afterGap, turns } = snapshot;
    const asksAnew = streaming && !afterGap && turns.length <= 2 && turns[0]?.role === 'user';
    return asksAnew || !branch.length ? shownMessages(snapshot) : branch;
  }
  if (overlap.agreed === snapshot.turns.length) return branch;
  // Outside a reply, a difference may only be in how a turn is drawn, so the page may add but not replace.
  const [last, ...later] = known.slice(overlap.offset + overlap.agreed).map((turn) => turn.messages);
  const adds = !later.length && (!last?.some(isVisible) || last.some((message) => message.unfinished));
  return snapshot.streaming || adds ? flatten(stitch(known, asTurns(snapshot), overlap)) : branch;
}

/** While the history cannot be read, the page alone knows how the chat ends. */
export function withUnreadTurns(chat: Conversation, snapshot: Snapshot): Conversation {
  const messages = withLiveTurns(chat.messages, snapshot);
  if (messages !== chat.messages || snapshot.lopsided) return { ...chat, messages };
  const known = turnsOf(messages);
  const overlap = overlapOf(known, snapshot);
  const next = overlap && snapshot.turns[overlap.agreed];
  // Another question or another id is another branch, however the turns are drawn.
  if (next && (next.role === 'user' || next.ids.length)) {
    return { ...chat, messages: flatten(stitch(known, asTurns(snapshot), overlap)) };
  }
  const rest = asTurns(snapshot).slice(overlap?.agreed);
  const asked = rest.findIndex(({ role }) => role === 'user');
  // Turns that a partial reading lacks may as well come before it.
  if (asked < 0 || chat.coverage === 'partial') return chat;
  return { ...chat, messages: flatten([...known, ...rest.slice(asked)]), coverage: 'partial' };
}

/** For a chat that only the page can tell: what was seen on earlier visits, joined with what is seen now. */
export function withEarlierVisits(stored: Message[], snapshot: Snapshot): Message[] | undefined {
  const known = turnsOf(stored);
  const overlap = overlapOf(known, snapshot);
  return overlap && flatten(stitch(known, asTurns(snapshot), overlap));
}

/** The versions of a closing reply that has no id of its own, as far as its words tell. */
function versionsShown(tree: readonly Message[], { turns, streaming }: Snapshot): Message[] {
  const [question, reply] = turns.slice(-2);
  if (streaming || reply?.role !== 'assistant' || reply.ids.length) return [];
  const versions = tree.filter(({ parent }) => parent !== null && question?.ids.includes(parent));
  const exact = versions.filter((version) => turnLetters([version]) === lettersOf(reply.text));
  return exact.length
    ? exact
    : versions.filter((version) => sameTurn({ role: reply.role, messages: [version] }, reply));
}

/** The leaf of the branch on screen, where the page shows another one than the site's server has selected. */
export function shownLeaf(
  tree: readonly Message[],
  branch: readonly Message[],
  snapshot: Snapshot,
): string | undefined {
  const ids = snapshot.turns.flatMap((turn) => turn.ids);
  const versions = versionsShown(tree, snapshot);
  if (versions.some((version) => branch.some(({ id }) => id === version.id))) return undefined;
  let leaf = versions[0]?.id ?? ids.findLast((id) => tree.some((message) => message.id === id));
  if (leaf === undefined || branch.some(({ id }) => id === leaf)) return undefined;
  const newestChild = new Map(tree.map(({ id, parent }) => [parent, id]));
  for (let child = newestChild.get(leaf); child !== undefined; child = newestChild.get(leaf)) {
    newestChild.delete(leaf);
    leaf = child;
  }
  return leaf;
}
