import { type Excerpt, excerptsOf, isQuestion, overlap, type Reading, TermIndex } from './excerpt';

const GOAL_CHARS = 320;
const OPEN_ITEMS = 8;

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

/** A goal that names a replaced value has the new value beside it. */
export function updateGoal({ exchanges }: Reading): void {
  const outdated = (excerpt: Excerpt): boolean => excerpt.mark === 'earlier' || excerpt.mark === 'partly';
  const changes = new Set(
    exchanges.flatMap(({ asks }) => asks.filter((ask) => ask.section === 'goal' && outdated(ask))),
  );
  for (const excerpt of changes) {
    if (outdated(excerpt)) {
      for (const needed of excerpt.needs) if (needed.exchange.index > excerpt.exchange.index) changes.add(needed);
    } else if (
      excerpt.section === 'history' &&
      excerpt.speaker === 'user' &&
      !excerpt.mark &&
      excerpt.starts !== 'clause'
    )
      Object.assign(excerpt, { section: 'goal', mark: 'change' });
  }
}

/** What was put off, and never came up again. Anything that did come up again stays in the history. */
export function findOpenItems({ exchanges, cues, lexicon }: Reading): void {
  const later = new TermIndex<Excerpt>();
  const settle = (excerpts: Excerpt[]): void => {
    for (const excerpt of excerpts)
      if (excerpt.section !== 'open' && !cues.open.test(excerpt.text)) later.add(excerpt, excerpt.terms);
  };
  let found = 0;
  for (const exchange of exchanges.toReversed()) {
    const excerpts = excerptsOf([exchange]).filter(({ dropped }) => !dropped);
    settle(excerpts.filter(({ speaker, text }) => speaker === 'assistant' && cues.result.test(text)));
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
    settle(excerpts.filter(({ speaker }) => speaker === 'user'));
  }
}
