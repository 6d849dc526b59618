import type { Message } from '../../conversation/model';
import type { Cues } from '../languages/cues';
import type { Mark, Speaker } from '../languages/language';
import type { Lexicon, Term } from '../text/lexicon';

/** A sentence or clause that the note may quote. */
export interface Excerpt {
  text: string;
  speaker: Speaker;
  message: Message;
  exchange: Exchange;
  /** Its place in the chat. Neighbours differ by exactly 1. */
  order: number;
  /** How it joins the excerpt before it. */
  starts: 'line' | 'sentence' | 'clause';
  terms: Term[];
  section: 'goal' | 'rules' | 'history' | 'open';
  /** Multiplies what its terms are worth. At 0 it appears only when another needs it. */
  weight: number;
  /** What it is worth even if all its terms are in the note already. */
  bonus: number;
  /** Without these it would mislead or make no sense. */
  needs: Excerpt[];
  mark?: Mark;
  /** Left out whatever needs it: replaced, repeated or deleted by the user. */
  dropped?: boolean;
  /** It comes from an earlier note, or from the user's edit of one, and has been judged already. */
  kept?: 'carried' | 'edited';
  /** The line that it stands under. */
  lead?: Excerpt;
  /** Its place in a list, from 1. */
  item?: number;
}

/** The user's turn and all that answered it. */
export interface Exchange {
  index: number;
  asks: Excerpt[];
  replies: Excerpt[];
  /** The length of the last reply's prose. */
  replyChars: number;
  /** In the note word for word, or covered by a model's summary: it informs the selection but is not part of it. */
  shown: boolean;
  recent: boolean;
}

/** A chat, read into excerpts. */
export interface Reading {
  exchanges: Exchange[];
  lexicon: Lexicon;
  cues: Cues;
}

export function excerptsOf(exchanges: readonly Exchange[]): Excerpt[] {
  return exchanges.flatMap(({ asks, replies }) => [...asks, ...replies]);
}

export function isQuestion(text: string, cues: Cues): boolean {
  return /[?？؟]["”]?$/.test(text) || cues.question.test(text);
}

/** The item with the highest positive score; the later one of equals. */
export function bestOf<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  let best: T | undefined;
  let highest = Number.MIN_VALUE;
  for (const item of items) {
    const value = score(item);
    if (value >= highest) [best, highest] = [item, value];
  }
  return best;
}

/** The share of the terms, by rarity, that are among the others too. */
export function overlap(terms: readonly Term[], others: readonly Term[], lexicon: Lexicon): number {
  let shared = 0;
  let all = 0;
  for (const term of terms) {
    const rarity = lexicon.rarity(term);
    all += rarity;
    if (others.includes(term)) shared += rarity;
  }
  return all && shared / all;
}

/** Finds recent holders of a term without comparing everything with everything. */
export class TermIndex<T> {
  private readonly holders = new Map<Term, T[]>();

  add(item: T, terms: readonly Term[]): void {
    for (const term of terms) {
      const known = this.holders.get(term);
      if (known) known.push(item);
      else this.holders.set(term, [item]);
    }
  }

  /** For each term, the `depth` items that were added last. */
  near(terms: readonly Term[], depth: number): T[] {
    return [...new Set(terms.flatMap((term) => this.holders.get(term)?.slice(-depth) ?? []))];
  }
}
