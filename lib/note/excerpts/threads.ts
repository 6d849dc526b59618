import type { Mark } from '../languages/language';
import type { Term } from '../text/lexicon';
import { bestOf, type Excerpt, type Exchange, excerptsOf, isQuestion, overlap, type Reading } from './excerpt';
import { merit, type TermWorth } from './weigh';

/** How each thread ended, as told by what the user said next. */

const VERDICTS = ['undone', 'failed', 'worked', 'corrected'] as const;
const LOOK_BACK = 30;
const THREAD = 8;
const SHORT_ANSWER_CHARS = 60;

/** The exchange that a remark is about: the one before, unless its rare words name an earlier one. */
function target(remark: Excerpt, { exchanges, lexicon, cues }: Reading): Exchange | undefined {
  const { index } = remark.exchange;
  const earlier = exchanges.slice(Math.max(0, index - LOOK_BACK), index);
  const subject = lexicon.read(remark.text.replace(cues.corrected, ' ').replace(cues.undone, ' '));
  const rare = subject.filter((term) => term.spread > 1 && lexicon.rarity(term) > 0.4);
  const likeness = (exchange: Exchange): number =>
    overlap(
      rare,
      excerptsOf([exchange]).flatMap(({ terms }) => terms),
      lexicon,
    );
  const previous = earlier.at(-1);
  if (!previous || rare.length < (cues.undone.test(remark.text) ? 1 : 2) || likeness(previous) > 0.2) return previous;
  return bestOf(earlier, (exchange) => (likeness(exchange) >= 0.6 ? likeness(exchange) : 0)) ?? previous;
}

function overturn(excerpts: Excerpt[], mark: Mark, by: Excerpt[]): void {
  for (const excerpt of excerpts) {
    if (excerpt.section === 'rules') continue;
    excerpt.mark = mark;
    excerpt.weight *= 0.25;
    excerpt.needs.push(...by);
  }
}

/** Of several suggestions, "that's it" does not say which one helped. The likeliest is the one that was pressed most. */
function credit(exchange: Exchange, remark: Excerpt, { exchanges }: Reading, worth: TermWorth): void {
  const thread = exchanges.slice(Math.max(0, exchange.index - THREAD), exchange.index);
  const mentions = (term: Term): number =>
    thread.filter(({ replies }) => replies.some(({ terms }) => terms.includes(term))).length;
  const optionOf = (reply: Excerpt): Excerpt | undefined => (reply.item ? reply : reply.lead && optionOf(reply.lead));
  const recurrence = ({ terms }: Excerpt): number =>
    Math.max(0, ...terms.filter(({ kind }) => kind === 'literal').map(mentions));
  const options = new Set(exchange.replies.flatMap((reply) => optionOf(reply) ?? []));
  const suggested = options.size > 1 ? exchange.replies.filter(optionOf) : exchange.replies;
  const counts = suggested.map(recurrence);
  const most = Math.max(...counts);
  const pressed = most && options.size > 1 ? suggested.filter((_, index) => counts[index] === most) : suggested;
  const fix = bestOf(pressed, (reply) => merit(reply, worth)) ?? (most ? pressed[0] : undefined);
  if (!fix) return;
  const option = optionOf(fix);
  if (options.size < 2) fix.mark = 'worked';
  else if (pressed.every((reply) => optionOf(reply) === option)) {
    const steps = suggested.filter((reply) => optionOf(reply) === option);
    for (const step of steps) step.mark = 'likely';
    fix.needs.push(...steps);
  }
  fix.weight = Math.max(1, fix.weight);
  fix.bonus += 4;
  fix.needs.push(remark);
  remark.needs.push(fix);
}

function applyVerdict(exchange: Exchange, reading: Reading, worth: TermWorth): void {
  const { cues } = reading;
  const outcome = bestOf(exchange.replies, (reply) => merit(reply, worth));
  const offered = reading.exchanges[exchange.index - 1]?.replies.at(-1);
  for (const remark of exchange.asks.filter(({ speaker, kept }) => speaker === 'user' && !kept).slice(0, 3)) {
    const verdict = VERDICTS.find((name) => cues[name].test(remark.text));
    if (!verdict || cues.condition.exec(remark.text)?.index === 0) continue;
    if (verdict !== 'undone' && isQuestion(remark.text, cues)) continue;
    // "No" after a question is an answer.
    if (verdict === 'corrected' && offered && isQuestion(offered.text, cues) && cues.assent.test(remark.text)) continue;
    const bare = verdict !== 'undone' && (cues.assent.test(remark.text) || verdict !== 'corrected');
    const about = bare ? reading.exchanges[exchange.index - 1] : target(remark, reading);
    if (!about) return;
    remark.weight ||= 1;
    if (verdict === 'worked') credit(about, remark, reading, worth);
    else if (verdict === 'failed') overturn(about.replies, verdict, [remark]);
    else {
      const next = exchange.asks[exchange.asks.indexOf(remark) + 1];
      const correction = [
        remark,
        remark.terms.length < 3 && next?.message === remark.message ? next : undefined,
        outcome,
      ].filter((part) => part !== undefined);
      // A correction that names a claim is about that claim, not about the whole reply.
      const named = about.replies.filter(
        ({ terms }) =>
          overlap(
            terms,
            correction.flatMap((part) => part.terms),
            reading.lexicon,
          ) > 0.5,
      );
      overturn(
        verdict === 'corrected' && named.length && about.replies.length > 4 ? named : about.replies,
        verdict,
        correction,
      );
      for (const part of correction) part.bonus += 1;
      // "Undo that, the dog survives" takes back only the part of the request that is about the dog.
      const parts = about.asks.filter(({ terms }) => terms.some((term) => remark.terms.includes(term)));
      if (verdict === 'undone') overturn(parts.length ? parts : about.asks, verdict, []);
      for (const ask of about.asks)
        if (ask.section !== 'rules') ask.needs.push(remark, ...(verdict === 'undone' ? parts : []));
    }
    return;
  }
  const retraction = exchange.replies.slice(0, 2).find(({ text, kept }) => !kept && cues.retraction.test(text));
  if (!retraction || !outcome) return;
  const claims = target(outcome, reading)?.replies ?? [];
  const wrong = claims.filter(({ terms }) => overlap(terms, outcome.terms, reading.lexicon) > 0.25);
  overturn(wrong, 'corrected', [outcome]);
}

/** "Yes, the second one" and "x = 4" mean nothing without the offer or the question before them. */
function tieAnswer(exchange: Exchange, { exchanges, cues }: Reading, worth: TermWorth): void {
  const [answer] = exchange.asks;
  const before = exchanges[exchange.index - 1]?.replies ?? [];
  const offers = before.filter(({ message }) => message === before.at(-1)?.message);
  if (!answer || answer.kept || answer.speaker !== 'user') return;
  const picks =
    !isQuestion(answer.text, cues) && (answer.text.length < SHORT_ANSWER_CHARS || cues.decision.test(answer.text));
  const place = picks ? cues.ordinals.findIndex((ordinal) => ordinal.test(answer.text)) : -1;
  const named = offers.find(({ text }) => cues.ordinals[place]?.exec(text)?.index === 0);
  const listed = offers.filter(({ item }) => item === place + 1);
  const chosen = named ?? (listed.length === 1 ? listed[0] : undefined);
  const question = offers.slice(-2).findLast(({ text }) => /[?？]$/.test(text) && !cues.courtesy.test(text));
  const brief =
    answer.text.length < SHORT_ANSWER_CHARS && !isQuestion(answer.text, cues) && !cues.task.test(answer.text);
  const terse = exchange.asks.reduce((sum, { text }) => sum + text.length, 0) < SHORT_ANSWER_CHARS * 2;
  const accepts = cues.assent.test(answer.text) && cues.decision.test(answer.text);
  const advice = accepts
    ? (offers.find(({ text }) => cues.decision.test(text) || cues.result.test(text)) ?? offers[0])
    : undefined;
  const offer =
    chosen ?? advice ?? (place >= 0 || (terse && (brief || cues.assent.test(answer.text))) ? question : undefined);
  if (offer) {
    answer.needs.push(offer);
    // A question stands without the turn that led to it; otherwise a whole lesson would be one bundle.
    offer.needs = [answer, ...offer.needs.filter((needed) => chosen || needed.speaker !== 'user')];
    const [response] = exchange.replies;
    if (
      response &&
      !cues.narration.test(response.text) &&
      !cues.courtesy.test(response.text) &&
      response.text.length < SHORT_ANSWER_CHARS &&
      !isQuestion(response.text, cues)
    )
      answer.needs.push(response);
    answer.weight ||= 1;
    if (place >= 0 || cues.assent.test(answer.text)) answer.bonus += 3;
  }
  if (chosen) {
    chosen.mark = 'chosen';
    chosen.weight = 1;
    for (const other of offers.filter(({ item }) => item && item !== chosen.item)) {
      other.needs.push(chosen);
      other.weight *= 0.3;
    }
  }
  // A wrong answer appears only with what the assistant said to it.
  const reproof = exchange.replies.slice(0, 2).find(({ text }) => cues.struggle.exec(text)?.index === 0);
  const lesson =
    reproof &&
    bestOf(
      exchange.replies.filter(({ text }) => !isQuestion(text, cues)),
      (reply) => merit(reply, worth),
    );
  if (!reproof || !lesson) return;
  answer.bonus += 2;
  for (const ask of exchange.asks) if (ask.section !== 'rules') ask.needs.push(reproof, lesson);
}

export function followThreads(reading: Reading, worth: TermWorth): void {
  for (const exchange of reading.exchanges) {
    applyVerdict(exchange, reading, worth);
    tieAnswer(exchange, reading, worth);
  }
}
