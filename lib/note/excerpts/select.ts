import type { Term } from '../text/lexicon';
import { roughSize, type Size } from '../text/size';
import type { Excerpt } from './excerpt';
import type { TermWorth } from './weigh';

/** What is left of a term's worth once the note holds it: the 15 of "15%" is news after "May 15". */
const REPEAT = { term: 0.7, phrase: 0.15 };
const LONGEST_CHAIN = 14;
/** Below this worth a token, an excerpt is filler however much room there is. */
const FLOOR = 0.011;
const LINE = { user: 1.5, assistant: 3.5, pasted: 3.5 };
const MARK = 4;
/** Charged to every bundle but the rest of a chosen sentence, so that fragments do not outrank whole statements. */
const OVERHEAD = 3;
const ROUND = 0.93;

/** Picks excerpts greedily by worth per token, each together with all that it needs. */
export class Selection {
  readonly chosen = new Set<Excerpt>();
  /** The terms that the note holds, each with those that stand next to it there. */
  private readonly covered = new Map<Term, Set<Term | undefined>>();
  private readonly said = new Set<string>();
  private readonly lines = new Set<unknown>();
  private readonly sizes = new Map<Excerpt, number>();

  constructor(
    private readonly worth: TermWorth,
    private readonly size: Size,
    private readonly isQuoted: (excerpt: Excerpt) => boolean,
  ) {}

  /** The most promising candidates, in the chat's order. A long chat has far more than any note could hold. */
  shortlist(candidates: Excerpt[], most: number): Excerpt[] {
    if (candidates.length <= most) return candidates;
    const distinct = new Map(candidates.map((excerpt) => [excerpt.text, excerpt]));
    return Array.from(distinct.values(), (excerpt) => ({ excerpt, rate: this.rate(this.bundle(excerpt)) }))
      .sort((a, b) => b.rate - a.rate)
      .slice(0, most)
      .map(({ excerpt }) => excerpt)
      .sort((a, b) => a.order - b.order);
  }

  /** Returns the room that it used. */
  fill(candidates: readonly Excerpt[], room: number, floor = FLOOR): number {
    let left = room;
    let waiting = candidates
      .filter((excerpt) => excerpt.weight && !excerpt.dropped && !this.isQuoted(excerpt))
      .reverse()
      .map((excerpt) => ({ excerpt, rate: this.rate(this.bundle(excerpt)) }));
    // Lowering a threshold in small steps gives nearly the greedy order, in linear time.
    let threshold = waiting.reduce((most, { rate }) => Math.max(most, rate), 0);
    for (; threshold >= floor && left > 6; threshold *= ROUND) {
      waiting = waiting.filter((entry) => {
        // Choosing a neighbour pays for part of an excerpt's bundle, so its rate can rise.
        if (entry.rate < threshold && !entry.excerpt.needs.some((needed) => this.chosen.has(needed))) return true;
        const bundle = this.bundle(entry.excerpt);
        entry.rate = this.rate(bundle);
        if (entry.rate < threshold) return entry.rate > 0;
        if (this.cost(bundle, false) > left * 1.5) return false;
        const cost = this.cost(bundle, true);
        if (cost <= left) {
          left -= cost;
          this.take(bundle);
        }
        return false;
      });
    }
    return room - left;
  }

  private take(bundle: Excerpt[]): void {
    for (const excerpt of bundle) {
      this.chosen.add(excerpt);
      this.lines.add(excerpt.kept ? excerpt : excerpt.message);
      this.said.add(excerpt.text);
      for (const [index, term] of excerpt.terms.entries()) {
        const neighbours = this.covered.get(term) ?? new Set();
        this.covered.set(term, neighbours.add(excerpt.terms[index - 1]).add(excerpt.terms[index + 1]));
        neighbours.delete(undefined);
      }
    }
  }

  /** The excerpt and all that it needs, less what the note has. Empty if it cannot be shown honestly. */
  private bundle(excerpt: Excerpt): Excerpt[] {
    const bundle = this.chosen.has(excerpt) ? [] : [excerpt];
    for (const member of bundle) {
      for (const needed of member.needs) {
        const present =
          this.chosen.has(needed) ||
          this.isQuoted(needed) ||
          (needed.section === 'rules' ? needed.exchange.recent : needed.exchange.shown);
        if (!present && !needed.dropped && !bundle.includes(needed)) bundle.push(needed);
      }
      if (bundle.length > LONGEST_CHAIN) return [];
    }
    return bundle;
  }

  private rate(bundle: Excerpt[]): number {
    const counted = new Set<Term>();
    let value = 0;
    for (const { terms, weight, bonus, text } of bundle) {
      if (this.said.has(text)) continue;
      let sum = bonus;
      for (const [index, term] of terms.entries()) {
        const neighbours = this.covered.get(term);
        const repeated = neighbours?.has(terms[index - 1]) || neighbours?.has(terms[index + 1]);
        if (!counted.has(term)) sum += this.worth(term) * (repeated ? REPEAT.phrase : neighbours ? REPEAT.term : 1);
        counted.add(term);
      }
      value += sum * weight;
    }
    const completes = bundle.length === 1 && bundle[0]?.starts === 'clause';
    return value && value / (this.cost(bundle, false) + (completes ? 0 : OVERHEAD));
  }

  private cost(bundle: Excerpt[], exactly: boolean): number {
    let cost = 0;
    for (const [index, excerpt] of bundle.entries()) {
      const { text, speaker, message, mark, kept } = excerpt;
      const size = exactly ? this.size(` ${text}`) : (this.sizes.get(excerpt) ?? roughSize(text));
      this.sizes.set(excerpt, size);
      const joins =
        !kept && (this.lines.has(message) || bundle.findIndex((other) => other.message === message) < index);
      const follows = speaker === 'assistant' && excerpt.needs[0]?.speaker === speaker;
      cost += size + (joins ? 0.5 : follows ? 1.5 : LINE[speaker]) + (mark ? MARK : 0);
    }
    return cost;
  }
}
