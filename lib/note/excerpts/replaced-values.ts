import type { Term } from '../text/lexicon';
import { type Excerpt, excerptsOf, isQuestion, overlap, type Reading, TermIndex } from './excerpt';

const COMPARED = 8;
const SHORT_REPLY_CHARS = 900;

interface Claim {
  excerpt: Excerpt;
  subject: Term[];
  /** Its numbers, by what they measure. */
  values: Map<string, string[]>;
  /** The value that follows each piece of code directly, as in "`timeout` is 30". */
  settings: Map<string, string>;
  announced: boolean;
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
const SETTING = /`([\w.-]{2,60})`[^`\d#]{0,24}(?:`?[^`\s]{1,24}`? (?:→|->|to) )?`?(#[\da-f]{3,8}|\d[\w.]*)/gi;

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
    settings: new Map(
      Array.from(excerpt.text.matchAll(SETTING), ([, key = '', value = '']) => [key, value.toLowerCase()]),
    ),
    announced: cues.change.test(excerpt.text),
    retires: excerpt.speaker === 'user' && !isQuestion(excerpt.text, cues) ? retiredTerms(excerpt.text, reading) : [],
  };
}

function supersedes(later: Claim, old: Claim, { lexicon, cues }: Reading): boolean {
  for (const [key, value] of old.settings) {
    if ((later.settings.get(key) ?? value) !== value) return true;
  }
  const retired = later.retires.filter((term) => lexicon.isValue(term) && old.excerpt.terms.includes(term));
  const successors = later.excerpt.terms.filter((term) => lexicon.isValue(term) && !later.retires.includes(term));
  if (
    retired.some(({ kind }) => kind !== 'number') &&
    !successors.some((term) => old.excerpt.terms.includes(term) && term.kind === retired[0]?.kind)
  ) {
    return true;
  }
  if (old.excerpt.speaker === 'user' && later.excerpt.speaker !== 'user') return false;
  const differs = [...old.values].some(([measure, values]) => {
    const others = later.values.get(measure);
    return (
      others && ((measure && measure !== 'date') || later.announced) && !others.some((value) => values.includes(value))
    );
  });
  if (!differs) return false;
  const shared = old.subject.filter((term) => later.subject.includes(term));
  const likeness = Math.min(overlap(old.subject, shared, lexicon), overlap(later.subject, shared, lexicon));
  const containment = Math.max(overlap(old.subject, shared, lexicon), overlap(later.subject, shared, lexicon));
  const otherNames = (claim: Claim): boolean =>
    claim.subject.some((term) => lexicon.isValue(term) && !shared.includes(term));
  if (otherNames(old) && otherNames(later)) return false;
  if (later.announced && shared.length === later.subject.length) return true;
  if (later.announced) return containment >= 0.5 && likeness > (shared.length > 1 ? 0.25 : 0.4);
  return shared.length > 1 && likeness >= 0.6 && !cues.task.test(later.excerpt.text);
}

/** A value that a later line changes is marked as earlier, and appears only with its latest successor. */
export function settleValues(reading: Reading): void {
  const { exchanges, lexicon, cues } = reading;
  const known = new TermIndex<Claim>();
  const successors = new Map<Excerpt, Excerpt>();
  for (const excerpt of excerptsOf(exchanges)) {
    const { speaker, exchange, terms, text } = excerpt;
    if (excerpt.dropped || excerpt.section === 'rules' || speaker === 'pasted') continue;
    if (speaker === 'assistant' && (!excerpt.weight || exchange.replyChars > SHORT_REPLY_CHARS)) continue;
    if (!terms.some((term) => lexicon.isValue(term)) && !cues.retire.test(text)) continue;
    const claim = claimOf(excerpt, reading);
    const depth = claim.retires.length ? COMPARED * 10 : COMPARED;
    for (const old of isQuestion(text, cues) ? [] : known.near(terms, depth)) {
      if (old.excerpt.exchange === exchange || !supersedes(claim, old, reading)) continue;
      successors.set(old.excerpt, excerpt);
      excerpt.bonus = Math.max(excerpt.bonus, 1);
    }
    known.add(claim, terms);
  }
  for (const [old, successor] of successors) {
    // What was said of someone stays true under their new name.
    if (!cues.rename.test(successor.text)) old.mark ??= 'earlier';
    old.weight *= old.speaker === 'user' ? 0.9 : 0.3;
    old.needs.push(successor);
  }
}
