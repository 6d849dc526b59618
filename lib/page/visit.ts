/** One stay of a tab in one chat. A new chat keeps its visit when it gains an id. */
import { CARRY_DOUBT_MS, type Cause } from '../chat/protocol';
import type { Layout, Place, ShownTurn, Snapshot } from '../sites/page-contract';
import { isStreaming } from './layout';
import { readTurns, turnElements } from './read-turns';
import { isNearEnd, scrollerOf } from './scroller';
import { matchCount } from './search';
import { rememberTurns } from './transcript';
import type { Busy } from './watch';

const TAIL_TURNS = 4;
/** A chat that has shown no message for this long may never show one. */
const LOADING_MS = 5000;
const NOTHING: Snapshot = { turns: [], streaming: false, lopsided: false, whole: false };

/** Cheap to take, and different whenever the messages on show are. */
function fingerprint(layout: Layout | undefined): string {
  const turns = layout ? turnElements(layout, 2) : [];
  if (!layout || !turns.length) return '';
  const mounted = matchCount(`${layout.user},${layout.assistant}`);
  return `${mounted} ${turns.map(({ element }) => element.textContent).join()}`;
}

function hasRealId({ chatId, provisional }: Place): boolean {
  return chatId !== undefined && !provisional;
}

export class Visit {
  id: string = Math.random().toString(36).slice(2);
  beganNew: boolean;
  fromStart = false;
  /** The page has shown that the chat is temporary, where its address does not. */
  temporary = false;
  /** The last finished turn that the page showed when the address gained its id. */
  carried?: { at: number; text: string };
  tail = NOTHING;
  private readonly began = Date.now();
  private layout?: Layout;
  private seen: ShownTurn[] = [];
  private print?: string;
  private counter?: string;
  /** The address changes before the markup does, so for a moment the page still shows the chat that was left. */
  private leftover?: string;

  constructor(
    readonly place: Place,
    previous?: Visit,
    layout?: Layout,
  ) {
    this.beganNew = !hasRealId(place);
    if (!previous) return;
    // A temporary chat never becomes an ordinary one, so that address is another chat's.
    const left = (previous.temporary || previous.place.temporary) && !place.temporary;
    if (place.chatId !== undefined && !hasRealId(previous.place) && !left) {
      this.id = previous.id;
      this.beganNew = true;
      const shown = layout ? readTurns(layout) : NOTHING;
      const sameTurns = previous.seen[0] !== undefined && previous.seen[0].text === shown.turns[0]?.text;
      if (shown.streaming || sameTurns || place.provisional) {
        Object.assign(this, { seen: previous.seen, fromStart: previous.fromStart, tail: previous.tail });
        const last = shown.streaming ? shown.turns.findLast(({ role }) => role === 'user') : shown.turns.at(-1);
        this.carried = last && { at: Date.now(), text: last.text };
        return;
      }
    }
    this.leftover = previous.print || undefined;
  }

  /** Takes in the page's present state, and says why the background should hear of it, if it should. */
  look(layout: Layout | undefined): Cause | undefined {
    this.layout = layout;
    const print = fingerprint(layout);
    if (print === this.leftover) return undefined;
    this.leftover = undefined;
    // Where addresses tell no chat from another, an empty page is the only sign of a new one.
    if (!print && this.place.chatId === undefined) Object.assign(this, { seen: [], fromStart: true });
    const was = this.tail;
    const flagged = layout !== undefined && isStreaming(layout);
    // It is no part of the print, since it changes while the chat that was left is still on show.
    const counter = layout?.tokenCount && document.querySelector(layout.tokenCount)?.textContent;
    if (print === this.print && counter === this.counter && flagged === was.streaming) return undefined;
    const tail = layout ? readTurns(layout, TAIL_TURNS) : NOTHING;
    const change = replyChange(was, tail);
    const streaming = layout?.streaming ? flagged : change === 'grew';
    this.tail = { ...tail, streaming, rewritten: change !== undefined && !streaming && !was.streaming };
    this.print = print;
    this.counter = counter;
    this.checkCarried(tail.turns);
    // A chat with no id has no history to fall back on, so its turns must not scroll away unread.
    if (!hasRealId(this.place) && !was.streaming) this.transcript();
    return was.streaming && !this.tail.streaming ? 'replied' : 'changed';
  }

  busy(): Busy | undefined {
    if (this.tail.streaming) return 'streaming';
    return hasRealId(this.place) && !this.print && Date.now() < this.began + LOADING_MS ? 'loading' : undefined;
  }

  /** The carried turns are this chat's if it goes on from them, and another's if they give way to others. */
  private checkCarried(turns: ShownTurn[]): void {
    const { carried } = this;
    if (!carried || !turns.length) return;
    const place = turns.findIndex(({ text }) => text === carried.text);
    if (place >= 0 && !turns.slice(place + 1).some(({ role }) => role === 'user')) return;
    this.carried = undefined;
    // Later on, the user may only have scrolled up.
    const known = turns.some(({ text }) => this.seen.some((turn) => turn.text === text));
    if (place < 0 && (!known || Date.now() < carried.at + CARRY_DOUBT_MS)) {
      Object.assign(this, { seen: [], fromStart: false, beganNew: false });
    }
  }

  /** Every turn that this visit has shown. */
  transcript(): Snapshot {
    if (!this.layout || this.leftover !== undefined) return NOTHING;
    const shown = readTurns(this.layout);
    const [last] = turnElements(this.layout, 1);
    const { turns, joined } = shown.whole
      ? { turns: shown.turns, joined: true }
      : rememberTurns(this.seen, shown.turns, !last || isNearEnd(scrollerOf(last.element)));
    // An empty page that fills with anything but a question and its answer has opened an old chat, of which it may show only the end.
    if (!this.seen.length && (turns.length > 2 || turns[0]?.role === 'assistant')) this.fromStart = false;
    this.seen = turns;
    this.fromStart &&= joined;
    return { ...shown, turns, streaming: this.tail.streaming };
  }
}

/** How the last reply differs under the same question. Growth is the sign of a live reply where the markup has none. */
function replyChange(before: Snapshot, now: Snapshot): 'grew' | 'replaced' | undefined {
  const [old, last] = [before.turns.at(-1), now.turns.at(-1)];
  const sameQuestion = before.turns.at(-2)?.text === now.turns.at(-2)?.text;
  if (old?.role !== 'assistant' || last?.role !== 'assistant' || !sameQuestion || old.text === last.text)
    return undefined;
  const grew = last.text.length > old.text.length && last.text.startsWith(old.text.slice(0, old.text.length * 0.8));
  return grew ? 'grew' : 'replaced';
}
