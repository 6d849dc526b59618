import type { Cues } from '../languages/cues';
import type { Term } from '../text/lexicon';
import { roughSize } from '../text/size';
import { bestOf, type Excerpt, type Exchange, isQuestion, type Reading } from './excerpt';
import { ANSWER_CHARS, isInquiry, merit, TERSE_TOKENS, type TermWorth } from './weigh';

/** What each excerpt has to stand with: a request with its outcome, a pronoun with what it stands for. */

const SUBJECT_RARITY = 0.62;
/** In text without spaces, so many rare pairs of characters in a row are a name. Fewer meet by chance. */
const NAME_PAIRS = 3;
const BARE_ANSWER_CHARS = 60;

/** What a follow-up such as "And the address?" is about. */
interface Subject {
  excerpt: Excerpt;
  /** The words by which the note will show it. */
  words: string;
}

function holdsName(terms: readonly Term[], { lexicon }: Reading): boolean {
  const unspaced = terms.some(({ kind }) => kind === 'pair');
  let run = 0;
  return terms.some((term, index) => {
    const rare = term.kind !== 'number' && lexicon.rarity(term) > SUBJECT_RARITY;
    if (term.kind !== 'pair') return rare && (!unspaced || lexicon.isValue(term));
    run = rare ? 1 + (terms[index - 1]?.key.endsWith(term.key.charAt(0)) ? run : 0) : 0;
    return run >= NAME_PAIRS;
  });
}

/** Where it points at something said before, or -1. A sentence with two names in it explains itself. */
function pointerIn({ text, terms }: Excerpt, { lexicon, cues }: Reading): number {
  const names = terms.filter((term) => term.kind !== 'number' && lexicon.isValue(term));
  return names.length > 1 ? -1 : text.search(cues.pointer);
}

/** Whether the user says what they mean before any "it" or "that one". */
function namesSubject(asks: Excerpt[], reading: Reading): boolean {
  for (const ask of asks) {
    const { text, terms } = ask;
    const pointer = pointerIn(ask, reading);
    const before = pointer < 0 ? terms : reading.lexicon.read(text.slice(0, pointer));
    // In "Sounds charming, where is it?" the rare word is no name: it is said once, and apart from the question.
    const closing = reading.lexicon.read(text.split(/[,，]/).findLast(Boolean) ?? '');
    const meant = before.filter((term) => term.spread > 1 || closing.includes(term) || reading.lexicon.isValue(term));
    if (meant.some(({ kind }) => kind === 'number') || holdsName(meant, reading)) return true;
    if (pointer >= 0) break;
  }
  return false;
}

function isRequest({ text }: Excerpt, cues: Cues): boolean {
  return isQuestion(text, cues) || cues.task.test(text);
}

/** "The address is…" needs no "What is the hotel's address?" above it, if the hotel stands there already. */
function restates(answer: Excerpt, asks: Excerpt[], subject: Subject, { cues, lexicon }: Reading): boolean {
  if (answer.lead || cues.assent.test(answer.text) || !asks.every((ask) => !ask.weight || isRequest(ask, cues)))
    return false;
  const asked = asks.flatMap(({ text, weight }) => (weight ? lexicon.read(text.replace(cues.asking, ' ')) : []));
  const shown = `${answer.text} ${subject.words}`;
  const known = lexicon.read(shown);
  const isShown = (term: Term): boolean =>
    term.kind === 'pair' ? [...term.key].every((character) => shown.includes(character)) : known.includes(term);
  return asked.some((term) => answer.terms.includes(term)) && asked.every(isShown);
}

/** Returns what the next exchange would be about, should it name nothing itself. */
function tie(exchange: Exchange, reading: Reading, worth: TermWorth, subject?: Subject): Subject | undefined {
  const { cues, lexicon } = reading;
  const asks = exchange.asks.filter(
    ({ speaker, kept, dropped, section }) => speaker === 'user' && !kept && !dropped && section !== 'rules',
  );
  const outcome = bestOf(exchange.replies, (reply) => merit(reply, worth));
  const brief = exchange.replyChars < ANSWER_CHARS * 2;
  const short = asks.reduce((sum, { text }) => sum + roughSize(text), 0) < TERSE_TOKENS;
  const bare =
    exchange.replyChars < BARE_ANSWER_CHARS &&
    outcome?.terms.some((term) => term.kind !== 'word' || lexicon.isName(term));
  const terse = brief && short;
  // A closing "Any ideas?" adds nothing to the sentence before it.
  const idle = ({ terms }: Excerpt): boolean =>
    terms.length <= 2 && terms.every((term) => lexicon.rarity(term) <= SUBJECT_RARITY);
  const request =
    bestOf(asks, (ask) => merit(ask, worth) * ((brief || short) && isRequest(ask, cues) && !idle(ask) ? 10 : 1)) ??
    asks.at(-1);
  const inherited = terse && request?.weight && !namesSubject(asks, reading) ? subject : undefined;
  // The recent turns may begin with such a follow-up.
  if (inherited && exchange.recent) inherited.excerpt.bonus += 4;
  const unasked = inherited && outcome && restates(outcome, asks, inherited, reading);
  const reported = brief && exchange.replies.some(({ text }) => cues.result.test(text));
  const wanted = reported || isInquiry(exchange, cues) || (terse && (bare || asks.some((ask) => isRequest(ask, cues))));
  for (const reply of exchange.replies) {
    const needed = unasked ? (reply === outcome ? inherited.excerpt : outcome) : request;
    if (needed && !reply.kept) reply.needs.push(needed);
  }
  for (const [index, ask] of asks.entries()) {
    if (unasked) ask.weight = 0;
    if (outcome && (wanted || cues.task.test(ask.text) || (brief && isRequest(ask, cues)))) ask.needs.push(outcome);
    const previous = asks.slice(Math.max(0, index - 3), index).findLast(({ weight, terms }) => weight && terms.length);
    const points = pointerIn(ask, reading) >= 0;
    if (previous && (points || terse)) ask.needs.push(previous);
    else if (inherited) ask.needs.push(inherited.excerpt);
    if (request && request !== ask && (terse || (bare && isRequest(request, cues)))) ask.needs.push(request);
  }
  // A price or an opening time leaves the subject as it was.
  const figure = outcome?.terms.some(({ kind }) => kind === 'number') && !holdsName(outcome.terms, reading);
  if (inherited && figure && !reported) return inherited;
  const excerpt = outcome ?? request;
  if (!excerpt?.terms.length) return subject;
  // Where the request and the answer each name something, a follow-up has to say which one it means.
  const rivals =
    inherited || (holdsName(excerpt.terms, reading) && asks.some(({ terms }) => holdsName(terms, reading)));
  return { excerpt, words: [...(rivals ? [] : asks), excerpt].map(({ text }) => text).join(' ') };
}

export function tieExchanges(reading: Reading, worth: TermWorth): void {
  let subject: Subject | undefined;
  let above: Excerpt | undefined;
  for (const exchange of reading.exchanges) {
    subject = tie(exchange, reading, worth, subject);
    // In an earlier note, a follow-up stood right under its subject.
    const [line] = exchange.asks;
    const followsUp =
      line?.kept && line.section === 'history' && isRequest(line, reading.cues) && !namesSubject([line], reading);
    if (followsUp && above?.kept) line.needs.push(above);
    above = exchange.replies.at(-1) ?? line;
  }
}
