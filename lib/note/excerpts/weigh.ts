import type { Cues } from '../languages/cues';
import type { Preset } from '../request';
import type { Term } from '../text/lexicon';
import { roughSize } from '../text/size';
import { type Excerpt, type Exchange, isQuestion, overlap, type Reading } from './excerpt';

const KIND = { word: 0.2, pair: 0.5, name: 0.8, literal: 1, number: 1.6 };
const PRESETS: Record<Preset, Partial<typeof KIND> & { assistant?: number }> = {
  general: {},
  coding: { literal: 1.5 },
  writing: { name: 1.6, assistant: 1.5 },
  research: { number: 2, literal: 1.4, assistant: 1.5 },
  learning: { assistant: 1.2 },
};
/** A reply this short is the answer itself, where a long one is mostly general advice. */
export const ANSWER_CHARS = 500;
/** Of a reply longer than a report, only so many excerpts are considered. */
const REPORT_CHARS = 1200;
const REPLY_EXCERPTS = 10;
/** An excerpt with more is a slice of a table, and says nothing without the rest. */
const MOST_FIGURES = 8;
const WORK_IN_HAND = 5;
const STEERING = 20;
/** A message this short is quoted whole, as its sentences lean on one another. */
export const TERSE_TOKENS = 45;
const LONG_REPLY_WEIGHT = 0.2;
const WEIGHT = { question: 0.8, plea: 0.5, detail: 0.6 };
const BONUS = { fact: 1.3, decision: 1.3, change: 1, number: 1, instruction: 3 };

export type TermWorth = (term: Term) => number;

export function termWorth({ lexicon }: Reading, preset: Preset): TermWorth {
  const kinds = { ...KIND, ...PRESETS[preset] };
  return (term) => kinds[lexicon.isName(term) ? 'name' : term.kind] * (0.6 + lexicon.rarity(term));
}

function weighAsk(ask: Excerpt, { cues, lexicon }: Reading, preset: Preset): void {
  const { text, terms } = ask;
  if (ask.speaker === 'pasted') {
    ask.weight *= 0.3;
    return;
  }
  const specific = terms.some((term) => lexicon.isValue(term));
  // The path of a dropped screenshot.
  if (/^'[/~][^']*'$/.test(text)) ask.weight = 0;
  if (cues.courtesy.test(text) && !terms.some((term) => term.kind === 'number')) ask.weight *= specific ? 0.4 : 0;
  else if (cues.plea.test(text)) ask.weight *= specific ? WEIGHT.question : WEIGHT.plea;
  else if (isQuestion(text, cues)) ask.weight *= WEIGHT.question;
  else if (terms.length) {
    if (cues.fact.test(text)) ask.bonus += BONUS.fact * (cues.negation.test(text) ? 2 : 1);
    if (cues.decision.test(text)) ask.bonus += BONUS.decision;
    if (terms.some(({ kind }) => kind === 'number') && cues.change.test(text)) ask.bonus += BONUS.change;
    if (cues.directive.test(text) || cues.manner.test(text))
      ask.bonus += terms.some(({ kind }) => kind === 'literal') ? BONUS.instruction : 0.3;
    if (terms.some(({ kind }) => kind === 'number')) ask.bonus += BONUS.number;
    if (cues.struggle.test(text)) ask.bonus += preset === 'learning' ? 4 : 2;
  }
}

function weighAsks({ asks }: Exchange, reading: Reading, preset: Preset): void {
  const open = asks.filter(({ section, kept }) => section === 'history' && !kept);
  for (const ask of open) weighAsk(ask, reading, preset);
  // A message says first what it is about. The rest is detail.
  const opening = asks.find(({ weight, terms, speaker }) => speaker === 'user' && weight && terms.length > 1);
  for (const ask of open) if ((ask.starts === 'clause' ? ask.lead : ask) !== opening) ask.weight *= WEIGHT.detail;
}

/** A short question and nothing else: all of its substance is in the reply. */
export function isInquiry({ asks }: Exchange, cues: Cues): boolean {
  const size = asks.reduce((sum, { text }) => sum + roughSize(text), 0);
  return (
    size < TERSE_TOKENS &&
    asks.length > 0 &&
    asks.every(({ text, weight }) => !weight || isQuestion(text, cues) || cues.task.test(text))
  );
}

function weighReplies(exchange: Exchange, { cues }: Reading, preset: Preset, worth: TermWorth): void {
  const { replies, asks, replyChars } = exchange;
  const final = replies.at(-1)?.message;
  const asked = new Set(asks.flatMap(({ terms }) => terms));
  const inquiry = isInquiry(exchange, cues) && replies[0]?.message === final;
  let answered = false;
  const brevity = Math.max(LONG_REPLY_WEIGHT * (inquiry ? 2 : 1), Math.min(1, ANSWER_CHARS / replyChars));
  const acknowledges = asks.some(({ section }) => section === 'rules') && replyChars < ANSWER_CHARS;
  // What an agent says before "Let me check…" is a guess; its report comes later.
  const underWay = new Set(
    replies.flatMap(({ message, text }, index) =>
      replies[index + 1]?.message !== message && (cues.narration.test(text) || /[:：]$/.test(text)) ? [message] : [],
    ),
  );
  for (const [index, reply] of replies.entries()) {
    if (!reply.weight || reply.kept) continue;
    const { text, terms } = reply;
    const fresh = terms.filter((term) => !asked.has(term));
    reply.weight *= brevity * (PRESETS[preset].assistant ?? 1);
    const brokenOff = text.includes('`') && text.split('`').length % 2 === 0;
    const empty =
      !terms.length || brokenOff || cues.narration.test(text) || cues.courtesy.test(text) || /[?？]$/.test(text);
    if (empty) reply.weight *= fresh.some(({ kind }) => kind === 'number') ? 0.1 : 0;
    else if (!fresh.length) reply.weight *= 0.05;
    else if (acknowledges) reply.weight *= 0.2;
    // An answer tends to come first.
    else if (inquiry && !answered) [reply.weight, answered] = [Math.max(0.6, reply.weight * 2), true];
    else if (cues.result.test(text)) reply.weight *= 1.5;
    if (replyChars < ANSWER_CHARS && fresh.some(({ kind }) => kind === 'number')) reply.bonus += BONUS.number;
    // A row of figures in a long reply is a worked example more often than a fact.
    const figures = replyChars > REPORT_CHARS ? terms.filter(({ kind }) => kind === 'number').length : 0;
    reply.weight *= figures > MOST_FIGURES ? 0 : Math.min(1, 2 / figures);
    if (reply.message !== final) reply.weight *= underWay.has(reply.message) ? 0 : 0.6;
    const previous = replies[index - 1];
    if (!previous || previous === reply.lead || !cues.pointer.test(text)) continue;
    if (previous.message === reply.message) reply.needs.push(previous);
    else reply.weight = 0;
  }
  const ranked = replies.map((reply) => ({ reply, merit: merit(reply, worth) })).sort((a, b) => b.merit - a.merit);
  // A second exchange's outcome is worth more than this one's fifth detail.
  const least = replyChars < REPORT_CHARS ? 0.8 ** 6 : 0;
  for (const [rank, { reply }] of ranked.entries())
    reply.weight *= Math.max(least, rank < REPLY_EXCERPTS ? 0.8 ** rank : 0);
}

/** What an excerpt is worth by itself, with long ones held back a little. */
export function merit({ terms, weight, bonus, text, dropped }: Excerpt, worth: TermWorth): number {
  if (dropped) return 0;
  return (weight * (bonus + terms.reduce((sum, term) => sum + worth(term), 0.1))) / Math.sqrt(roughSize(text) + 10);
}

export function weigh(reading: Reading, preset: Preset, next = ''): void {
  const { exchanges, lexicon } = reading;
  const worth = termWorth(reading, preset);
  const wanted = lexicon.read(next.replace(reading.cues.task, ' ')).filter(({ spread }) => spread);
  const last = exchanges.findLastIndex(({ shown }) => !shown);
  for (const exchange of exchanges) {
    weighAsks(exchange, reading, preset);
    weighReplies(exchange, reading, preset, worth);
    const asked = overlap(
      wanted,
      exchange.asks.flatMap(({ terms }) => terms),
      lexicon,
    );
    const inHand = 1 + Math.exp(-Math.abs(last - exchange.index) / WORK_IN_HAND);
    for (const excerpt of [...exchange.asks, ...exchange.replies]) {
      // "It listens on port 9177" is about whatever the request was about.
      const relevance = Math.max(overlap(wanted, excerpt.terms, lexicon), asked * 0.9) ** 2;
      excerpt.weight *= inHand * (1 + STEERING * relevance);
      excerpt.bonus += relevance * 4;
      if (excerpt.kept) excerpt.bonus += 1;
    }
  }
}
