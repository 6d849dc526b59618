import type { Term } from '../text/lexicon';
import { type Excerpt, excerptsOf, isQuestion, overlap, type Reading, TermIndex } from './excerpt';

const GOAL_CHARS = 320;
const OPEN_ITEMS = 8;
const LATELY = 12;
const TOPICS = 6;

/** The opening request, and the last thing that the user called their goal. */
export function findGoal({ exchanges, cues }: Reading): void {
  const asks = exchanges.flatMap(({ asks }) => asks).filter(({ speaker, dropped }) => speaker === 'user' && !dropped);
  if (asks.some(({ section }) => section === 'goal')) return;
  const plain = asks.filter(({ section, weight, kept }) => section === 'history' && weight && !kept);
  const opening = plain.slice(0, 20).find(({ terms, text }) => terms.length > 2 && !cues.courtesy.test(text));
  const stated = plain.findLast(({ text }) => cues.goal.test(text) && !isQuestion(text, cues));
  let chars = 0;
  for (const ask of plain.filter((other) => other.message === opening?.message && other.order >= opening.order)) {
    chars += ask.text.length;
    if (chars > GOAL_CHARS && ask !== opening) break;
    ask.section = 'goal';
  }
  if (stated && stated.starts !== 'clause' && stated.exchange.index < 5) stated.section = 'goal';
  else if (stated) stated.bonus += 2;
  for (const ask of plain) {
    if (ask.section !== 'goal') continue;
    // An attempt was undone; the goal was not.
    ask.mark = undefined;
    ask.bonus += 4;
    ask.needs = ask.needs.filter((needed) => needed.exchange !== ask.exchange);
  }
}

/** The names and code that the user keeps returning to, once the chat has moved far from its opening. */
export function topicsOf({ exchanges, lexicon, cues }: Reading): string[] {
  if (exchanges.length < LATELY * 2) return [];
  const uses = new Map<Term, number>();
  for (const { asks, replies } of exchanges.slice(-LATELY)) {
    const named = asks.filter(({ speaker, dropped, mark }) => speaker === 'user' && !dropped && !mark);
    const terms = [
      ...named.flatMap(({ terms, text }) =>
        terms.filter((term) => lexicon.isName(term) && text.includes(term.spelling, 1)),
      ),
      ...[...named, ...replies].flatMap(({ terms, mark }) =>
        terms.filter(({ kind, key }) => !mark && kind === 'literal' && /^[a-z]\w*[\w./-]*$/.test(key)),
      ),
    ];
    for (const term of new Set(terms)) uses.set(term, (uses.get(term) ?? 0) + 1);
  }
  return [...uses]
    .filter(([{ spelling }, count]) => count > 1 && /^[^"'“]{2,40}$/.test(spelling) && !cues.date.test(`${spelling} 1`))
    .sort((a, b) => b[1] - a[1])
    .slice(0, TOPICS)
    .map(([{ spelling }]) => spelling);
}

/** What was put off, and never came up again. Anything that did come up again stays in the history. */
export function findOpenItems({ exchanges, cues, lexicon }: Reading): void {
  const later = new TermIndex<Excerpt>();
  let found = 0;
  for (const exchange of exchanges.toReversed()) {
    const excerpts = excerptsOf([exchange]).filter(({ dropped }) => !dropped);
    const recent = exchange.index >= exchanges.length - 6;
    for (const excerpt of excerpts) {
      const { text, speaker, lead, section, terms } = excerpt;
      const listed = lead && excerpt.item && cues.open.test(lead.text);
      const eligible = speaker === 'user' || (speaker === 'assistant' && recent && exchange.replyChars < 1500);
      const deferred = section === 'history' && !excerpt.kept && eligible && (listed || cues.open.test(text));
      if ((!deferred && section !== 'open') || /[:：]$/.test(text)) continue;
      const subject = lexicon.read(text.replace(cues.open, ' '));
      // "I haven't decided yet" is about the sentence before it.
      const previous = subject.length < 2 && excerpt.starts !== 'line' ? excerpts[excerpts.indexOf(excerpt) - 1] : lead;
      const leans = previous && (subject.length < 2 || excerpt.starts === 'clause') ? [previous] : [];
      const about = subject.length > 1 ? subject : [...terms, ...leans.flatMap((other) => other.terms)];
      const revisited = later.near(about, 12).some((other) => overlap(about, other.terms, lexicon) > 0.5);
      const open = !revisited && about.length > 1 && (found++ < OPEN_ITEMS || Boolean(excerpt.kept));
      excerpt.section = open ? 'open' : 'history';
      if (!open) continue;
      Object.assign(excerpt, { weight: 1, bonus: 4, needs: leans });
      for (const other of leans)
        if (other.section === 'history') Object.assign(other, { section: 'open', needs: [excerpt] });
    }
    for (const excerpt of excerpts) {
      const settles = excerpt.speaker === 'user' || cues.result.test(excerpt.text);
      if (settles && excerpt.section !== 'open' && !cues.open.test(excerpt.text)) later.add(excerpt, excerpt.terms);
    }
  }
}
