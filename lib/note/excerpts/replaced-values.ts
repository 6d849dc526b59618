import type { Term } from '../text/lexicon';
import { type Excerpt, excerptsOf, isQuestion, overlap, type Reading, TermIndex } from './excerpt';

const COMPARED = 8;
const BRIEF_TERMS = 6;
const SHORT_REPLY_CHARS = 900;

interface Claim {
  excerpt: Excerpt;
  subject: Term[];
  /** Its numbers, by what they measure. */
  values: Map<string, string[]>;
  /** The value that follows each piece of code directly, as in "`timeout` is 30". */
  settings: Map<string, string>;
  announced: boolean;
  /** The user said it, or the assistant only repeats the user's numbers. */
  byUser: boolean;
  retires: Term[];
}

/** What a sentence gives up: the words after "instead of" or "switched from", up to the next preposition or comma. */
export function retiredTerms(text: string, { lexicon, cues }: Pick<Reading, 'lexicon' | 'cues'>): Term[] {
  const match = cues.retire.exec(text);
  if (!match) return [];
  const [object = ''] = text.slice(match.index + match[0].length).split(cues.objectEnd);
  return lexicon.read(object.replace(cues.ruleTalk, ' ')).slice(0, 4);
}

const NUMBER =
  /([#$€£¥]?)(?<![\w.#])(\d[\da-f]*(?:[.,:]\d+)*|(?<=#)[\da-f]{3,8})(%|[ -]?[a-z]{1,12}|[\u3040-\u9fff]?)/gi;
const SETTING = /`([a-z][\w.-]{1,60})`(?=[^`\d#]{0,24}`?[#\d])((?:[^;`]|`[#\d][^`]{0,20}`){1,120})/gi;

/** Of "from 10 to 30", the 30. */
function settingsIn(text: string): Map<string, string> {
  const settings = new Map<string, string>();
  for (const [, key = '', rest = ''] of text.matchAll(SETTING)) {
    const value = /#[\da-f]{3,8}|\d+(?:\.\d+)*/i.exec(rest.split(/(?:→|->| to) (?=`?[#\d])/).at(-1) ?? '');
    if (value) settings.set(key, value[0].toLowerCase());
  }
  return settings;
}

function claimOf(excerpt: Excerpt, reading: Reading): Claim {
  const { cues, lexicon } = reading;
  const values = new Map<string, string[]>();
  for (const { 0: whole, 1: sign, 2: digits = '', 3: after = '', index } of excerpt.text.matchAll(NUMBER)) {
    const month = cues.date.exec(excerpt.text.slice(Math.max(0, index - 10), index + whole.length + 1))?.[0];
    const unit = after === '%' || lexicon.read(after).length || after > '\u3000' ? after.replace(/^[ -]|s$/g, '') : '';
    const measure = sign || (month ? 'date' : unit.toLowerCase());
    values.set(measure, [
      ...(values.get(measure) ?? []),
      sign === '#' ? whole.toLowerCase() : `${month ?? ''}${digits}`,
    ]);
  }
  return {
    excerpt,
    subject: lexicon.read(excerpt.text.replace(cues.unlikeSubject, ' ')).filter(({ kind }) => kind !== 'number'),
    values,
    settings: settingsIn(excerpt.text),
    announced: cues.change.test(excerpt.text),
    byUser:
      excerpt.speaker === 'user' ||
      excerpt.terms.every(
        (term) => term.kind !== 'number' || excerpt.exchange.asks.some(({ terms }) => terms.includes(term)),
      ),
    retires: excerpt.speaker === 'user' && !isQuestion(excerpt.text, cues) ? retiredTerms(excerpt.text, reading) : [],
  };
}

/** Whether a later claim changes an old one: surely, in part, or only so far that the two should be read together. */
type Verdict = 'earlier' | 'partly' | 'perhaps' | undefined;

/** A line that measures several things is not outdated by a change to one. */
function outdated({ values }: Claim): Verdict {
  return values.size > 1 ? 'partly' : 'earlier';
}

function bySettings(later: Claim, old: Claim): Verdict {
  if (!later.settings.size) return undefined;
  const reset = [...old.settings].filter(([key, value]) => (later.settings.get(key) ?? value) !== value);
  return !reset.length ? undefined : reset.length < old.settings.size ? 'partly' : 'earlier';
}

function byNames(later: Claim, old: Claim, { lexicon, cues }: Reading): Verdict {
  if (!later.retires.length) return undefined;
  // "The launch is on the 19th, not the 12th" names the very number that it replaces.
  const figure = later.retires.some((term) => term.kind === 'number' && old.excerpt.terms.includes(term));
  if (figure && overlap(later.subject, old.subject, lexicon) > 0.5)
    return old.subject.length > BRIEF_TERMS / 2 ? 'partly' : outdated(old);
  const named = later.excerpt.terms.filter(
    (term) => lexicon.isValue(term) && term.kind !== 'number' && old.excerpt.terms.includes(term),
  );
  const retired = named.filter((term) => later.retires.includes(term));
  if (!retired.length) return undefined;
  // What was said of someone stays true under their new name, and a line about many things is not outdated by one.
  const decided = old.subject.length <= BRIEF_TERMS && !cues.rename.test(later.excerpt.text);
  return decided && retired.length === named.length ? outdated(old) : 'perhaps';
}

/** How many months a sentence names, with all its clauses. */
function monthsIn(sentence: Excerpt, { cues }: Reading): number {
  const clauses = sentence.exchange.asks.filter(({ starts, lead }) => starts === 'clause' && lead === sentence);
  const terms = new Set([sentence, ...clauses].flatMap((clause) => clause.terms));
  return [...terms].filter(({ spelling }) => cues.date.test(`${spelling} 1`)).length;
}

function byNumbers(later: Claim, old: Claim, reading: Reading): Verdict {
  const { lexicon, cues } = reading;
  if (!later.values.size || (old.excerpt.speaker === 'user' && !later.byUser)) return undefined;
  const differing = [...old.values].filter(([measure, values]) => {
    const others = later.values.get(measure);
    return others && ((measure && measure !== 'date') || later.announced) && !values.includes(others.at(-1) ?? '');
  });
  const shared = differing.length ? old.subject.filter((term) => later.subject.includes(term)) : [];
  if (!shared.length) return undefined;
  const bothNameOthers = [old, later].every(({ subject }) =>
    subject.some((term) => lexicon.isValue(term) && !shared.includes(term)),
  );
  if (bothNameOthers) return undefined;
  const shares = [old, later].map(({ subject }) => overlap(subject, shared, lexicon));
  const [likeness, containment] = [Math.min(...shares), Math.max(...shares)];
  if (!later.announced)
    return shared.length > 1 && likeness >= 0.6 && !cues.task.test(later.excerpt.text) ? 'perhaps' : undefined;
  if (containment < 1 && (containment < 0.5 || likeness < (shared.length > 1 ? 0.25 : 0.4))) return undefined;
  // Two months' budgets, or two payments, are two facts.
  const single =
    old.excerpt.starts !== 'clause' &&
    differing.length === 1 &&
    differing[0]?.[1].length === 1 &&
    monthsIn(old.excerpt, reading) <= (differing[0][0] === 'date' ? 1 : 0);
  return single ? outdated(old) : 'perhaps';
}

/** A value that a later line changes is marked as earlier, and appears only with its latest successor. */
export function settleValues(reading: Reading): void {
  const { exchanges, lexicon, cues } = reading;
  const known = new TermIndex<Claim>();
  const successors = new Map<Excerpt, Excerpt[]>();
  for (const excerpt of excerptsOf(exchanges)) {
    const { speaker, exchange, terms, text } = excerpt;
    if (excerpt.dropped || excerpt.section === 'rules' || speaker === 'pasted') continue;
    if (speaker === 'assistant' && (!excerpt.weight || exchange.replyChars > SHORT_REPLY_CHARS)) continue;
    if (!terms.some((term) => lexicon.isValue(term)) && !cues.retire.test(text)) continue;
    const claim = claimOf(excerpt, reading);
    const depth = claim.retires.length ? COMPARED * 10 : COMPARED;
    for (const old of isQuestion(text, cues) || cues.plea.test(text) ? [] : known.near(terms, depth)) {
      if (old.excerpt.exchange === exchange) continue;
      const verdict = bySettings(claim, old) ?? byNames(claim, old, reading) ?? byNumbers(claim, old, reading);
      if (!verdict) continue;
      // Each part of a line may have a successor of its own.
      const others = old.excerpt.mark === 'partly' ? (successors.get(old.excerpt)?.slice(-2) ?? []) : [];
      if (verdict !== 'perhaps') old.excerpt.mark ??= verdict;
      if (verdict !== 'perhaps' || !old.excerpt.mark) successors.set(old.excerpt, [...others, excerpt]);
      excerpt.bonus = Math.max(excerpt.bonus, 1);
    }
    known.add(claim, terms);
  }
  for (const [old, later] of successors) {
    old.weight *= old.speaker === 'user' ? 0.9 : 0.3;
    old.needs.push(...later);
  }
}
