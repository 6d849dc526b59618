/** The second stage of a search: finds, in a piece's own text, the passage that answers best and what to highlight. */
import { fitOf, type Query } from './query';
import { mayHoldPhrase, type Term, termsOf } from './terms';

export type Span = [start: number, end: number];

export interface Passage {
  start: number;
  end: number;
  /** Relative to `start`, in order, apart from each other. */
  marks: Span[];
  /** What the query's words are worth where they stand together. */
  closeness: number;
}

interface Match {
  word: number;
  start: number;
  end: number;
  worth: number;
}

const WINDOW_CHARS = 240;
const PASSAGE_CHARS = 360;
const NEIGHBOUR_CHARS = 3;
const NEIGHBOUR_BONUS = 0.7;
const SENTENCE_BREAK = /\n+|[.!?]\s+|[。！？]/g;

function phraseSpans(units: Term[], phrase: string[]): Span[] {
  const spans: Span[] = [];
  units.forEach(({ start }, first) => {
    if (!phrase.every((unit, index) => units[first + index]?.unit === unit)) return;
    const last = units[first + phrase.length - 1] as Term;
    spans.push([start, last.text === last.unit ? last.end : (units[first + phrase.length] as Term).start]);
  });
  return spans;
}

/** In order of position. Undefined when a quoted phrase is missing. */
function matchesIn(text: string, { words, phrases }: Query, weights: number[]): Match[] | undefined {
  if (!phrases.every((phrase) => mayHoldPhrase(text, phrase))) return undefined;
  const terms = termsOf(text);
  const units = phrases.length ? terms.filter(({ unit }) => unit !== undefined) : [];
  const matches: Match[] = [];
  for (const [word, { patterns, kind }] of words.entries()) {
    const weight = weights[word] as number;
    if (kind === 'quoted') {
      const spans = phraseSpans(units, phrases[word] as string[]);
      if (!spans.length) return undefined;
      for (const [start, end] of spans) matches.push({ word, start, end, worth: weight });
      continue;
    }
    patterns.forEach((pattern, index) => {
      for (const term of terms) {
        const worth = (fitOf(pattern, term.text) * weight) / patterns.length;
        const end = term.unspaced && pattern.text === term.unit ? term.start + pattern.text.length : term.end;
        if (worth) matches.push({ word: word + index / patterns.length, start: term.start, end, worth });
      }
    });
  }
  return matches.sort((a, b) => a.start - b.start);
}

/** Each word counts once in a window, and for more next to the word that precedes it in the query. */
function bestWindow(matches: Match[]): { span: Span; closeness: number } {
  let best = { span: [0, 0] as Span, closeness: 0 };
  matches.forEach(({ start }, first) => {
    const worths = new Map<number, number>();
    let closeness = 0;
    let end = start;
    for (let index = first; index < matches.length; index++) {
      const match = matches[index] as Match;
      if (index > first && match.end - start > WINDOW_CHARS) break;
      const before = index > first ? matches[index - 1] : undefined;
      const follows =
        before &&
        match.start - before.end <= NEIGHBOUR_CHARS &&
        match.word > before.word &&
        match.word - before.word <= 1;
      const worth = match.worth + (follows ? NEIGHBOUR_BONUS * Math.min(match.worth, before.worth) : 0);
      const gain = worth - (worths.get(match.word) ?? 0);
      if (gain <= 0) continue;
      worths.set(match.word, worth);
      closeness += gain;
      end = Math.max(end, match.end);
    }
    if (closeness > best.closeness) best = { span: [start, end], closeness };
  });
  return best;
}

/** Widens a span to whole sentences where they fit, else to whole words. */
function widen(text: string, [start, end]: Span): Span {
  const spare = Math.max(PASSAGE_CHARS - (end - start), 120);
  const breaks = [
    0,
    ...Array.from(text.matchAll(SENTENCE_BREAK), (match) => match.index + match[0].length),
    text.length,
  ];
  const earliest = Math.max(0, start - (spare >> 1));
  const from =
    breaks.find((at) => at >= earliest && at <= start) ?? earliest + text.slice(earliest, start).indexOf(' ') + 1;
  const latest = end + spare - (start - from);
  const space = text.lastIndexOf(' ', latest);
  const to = breaks.findLast((at) => at >= end && at <= latest) ?? (space >= end ? space : latest);
  const whole = (at: number): number => (/[\uDC00-\uDFFF]/.test(text.charAt(at)) ? at - 1 : at);
  return [whole(from), whole(from) + text.slice(whole(from), whole(to)).trimEnd().length];
}

export function bestPassage(text: string, query: Query, weights: number[]): Passage | undefined {
  const matches = matchesIn(text, query, weights);
  if (!matches?.length) return undefined;
  const { span, closeness } = bestWindow(matches);
  const [start, end] = widen(text, span);
  const marks: Span[] = [];
  for (const match of matches) {
    if (match.start < start || match.end > end || query.words[Math.floor(match.word)]?.kind === 'frame') continue;
    const last = marks.at(-1);
    if (last && match.start - start <= last[1]) last[1] = Math.max(last[1], match.end - start);
    else marks.push([match.start - start, match.end - start]);
  }
  return { start, end, marks, closeness };
}
