import { kindOf, OVERVIEW_WORD, type QuestionKind } from './question';
import { type Term, termsOf, unitsOf } from './terms';
import { frameWordsAmong, stem } from './word-forms';

/** One term to look for, and how loosely. */
export interface Pattern {
  text: string;
  /** Every term that fits starts with this. */
  root: string;
  /** Other forms of the word fit too. */
  forms: boolean;
  /** Longer terms that start with `text` fit too. */
  prefix: boolean;
}

/** A word as the user thinks of it. It matches where all its patterns do. */
export interface Word {
  patterns: Pattern[];
  /** `quoted` words must be there. `frame` words, such as "what" or "the", need not be. */
  kind: 'quoted' | 'subject' | 'frame';
}

export interface Query {
  words: Word[];
  /** One for each quoted word, which come first. Each is a run of `Term.unit`. */
  phrases: string[][];
  /** A few keywords must all be there. A sentence gets the best matches for its kind of question. */
  seeks: 'keywords' | QuestionKind;
}

/** Longer input is cut here. */
export const MAX_QUERY = 600;
const MAX_KEYWORDS = 4;
const MAX_BARE_WORDS = 3;
const QUOTED = /["“”„«「]([^"“”„«»「」]+)["“”»」]/g;
/** The short halves of "Bob’s", "we’ve" and "l’été". */
const CLITICS = /(?<=\p{L})['’](?:[stdm]|re|ve|ll)(?!\p{L})|(?<!\p{L})(?:\p{L}|qu)['’](?=\p{L}{3})/giu;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

function wholeTerms(text: string): Term[] {
  return termsOf(text).filter((term) => term.unit !== undefined);
}

/** A lone character of an unspaced script is found as the start of a pair. After a pair it adds nothing. */
function literalPatterns(terms: Term[]): Pattern[] {
  return terms
    .filter((term, index) => !(term.unspaced && term.text === term.unit && terms[index - 1]?.end === term.end))
    .map(({ text, unit, unspaced }) => ({ text, root: text, forms: false, prefix: !!unspaced && text === unit }));
}

/** Splits runs of unspaced script at the browser's word boundaries, and leaves everything else as it is. */
function splitUnspaced(text: string): string {
  return Array.from(segmenter.segment(text), ({ segment }) =>
    termsOf(segment)[0]?.unspaced ? ` ${segment} ` : segment,
  ).join('');
}

/** In a few keywords, such as "list comprehension" or "get request", every word is meant. */
function looseWords(text: string): Word[] {
  const typed = splitUnspaced(text.replace(CLITICS, ' '))
    .split(/[\s'’，、;]+/)
    .map(wholeTerms)
    .filter((terms) => terms.length);
  const folded = typed.map((terms) => unitsOf(terms).join(''));
  const frames = frameWordsAmong(folded);
  const isPhrased = typed.length > MAX_BARE_WORDS && frames.length > 1;
  return typed.map((terms, index) => {
    const unspaced = terms[0]?.unspaced;
    const frame = (isPhrased || unspaced) && frames.includes(folded[index] as string);
    const patterns = unspaced
      ? literalPatterns(terms)
      : terms.map(({ text }) => ({ text, root: stem(text), forms: text.length > 2 && !frame, prefix: false }));
    return { patterns, kind: frame ? 'frame' : 'subject' };
  });
}

export function parseQuery(input: string): Query {
  const text = input.slice(0, MAX_QUERY);
  const quoted = Array.from(text.matchAll(QUOTED), ([, phrase = '']) => wholeTerms(phrase)).filter((all) => all.length);
  const rest = text.replace(QUOTED, ' ');
  const loose = looseWords(rest);

  const subjects = loose.filter(({ kind }) => kind === 'subject');
  const sentence = subjects.length > MAX_KEYWORDS || (loose.length > 2 && /[?？]/.test(rest));
  // Any keyword may be cut short. In a sentence, only the word that is still being typed.
  const open = sentence ? (/[\p{L}\p{N}]$/u.test(text) ? loose.slice(-1) : []) : [...subjects, ...loose.slice(-1)];
  for (const pattern of open.flatMap(({ patterns }) => patterns.slice(-1))) {
    if (pattern.text.length > 1) pattern.prefix = true;
  }
  const seeks = sentence ? kindOf(rest) : 'keywords';
  if (seeks === 'summary' || seeks === 'order') {
    const asking = subjects.filter(({ patterns }) => OVERVIEW_WORD.test(patterns[0]?.text ?? ''));
    if (asking.length < subjects.length) for (const word of asking) word.kind = 'frame';
  }
  if (!subjects.length && !quoted.length) for (const word of loose) word.kind = 'subject';

  const distinct = new Map(loose.map((word) => [String(word.patterns.map(({ text }) => text)), word]));
  return {
    words: [
      ...quoted.map((terms): Word => ({ patterns: literalPatterns(terms), kind: 'quoted' })),
      ...distinct.values(),
    ],
    phrases: quoted.map(unitsOf),
    seeks,
  };
}

export const FIT = { exact: 1, form: 0.8, prefix: 0.4 };

/** How well a term of the text answers a pattern, from 0 to 1. */
export function fitOf({ text, root, forms, prefix }: Pattern, term: string): number {
  if (!term.startsWith(root)) return 0;
  if (term === text) return FIT.exact;
  if (forms && stem(term) === root) return FIT.form;
  return prefix && term.startsWith(text) ? FIT.prefix : 0;
}
