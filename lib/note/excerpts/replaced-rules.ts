import type { Cues } from '../languages/cues';
import type { Term } from '../text/lexicon';
import { type Excerpt, excerptsOf, isQuestion, overlap, type Reading, TermIndex } from './excerpt';
import { retiredTerms } from './replaced-values';

/** A rule as "subject: value". "Start variable names with 'n_'" has the subject {start, variable, name}. */
interface Frame {
  rule: Excerpt;
  subject: Term[];
  values: Term[];
  negated: boolean;
  addsUp: boolean;
  permits: boolean;
  retires: Term[];
}

const COMPARED = 60;

/** Leaves out an opening that only restates the subject: "When you declare variables, start variable names with…". */
function mainClause(text: string, { lexicon, cues }: Pick<Reading, 'lexicon' | 'cues'>): string {
  const comma = text.lastIndexOf(', ', text.search(cues.directive) + 2);
  const [opening, main] = [text.slice(0, Math.max(0, comma)), text.slice(comma + 1)];
  const topic = lexicon.read(opening.replace(cues.standing, ' ')).at(-1);
  const restates = topic && lexicon.read(main).includes(topic);
  return comma > 0 && restates && !cues.pointer.test(main.trim()) ? main : text;
}

function permits({ text }: Excerpt, cues: Cues): boolean {
  return cues.permission.test(text) && !cues.oneOff.test(text) && !isQuestion(text, cues);
}

function frameOf(rule: Excerpt, { lexicon, cues }: Reading): Frame {
  const aside = rule.text.slice(20).search(cues.aside);
  const core = mainClause(aside < 0 ? rule.text : rule.text.slice(0, aside + 20), { lexicon, cues });
  const retires = retiredTerms(core, { lexicon, cues });
  const terms = lexicon
    .read(core.replace(cues.ruleTalk, ' ').replace(cues.negation, ' '))
    .filter((term) => !retires.includes(term));
  const literals = terms.filter((term) => term.kind === 'literal' || term.kind === 'number');
  const values = literals.length ? literals : terms.filter((term) => lexicon.isName(term));
  return {
    rule,
    subject: terms.filter((term) => !values.includes(term)),
    values,
    negated: cues.negation.test(retires.length ? core.replace(cues.retire, ' ') : core),
    addsUp: cues.additive.test(core),
    permits: permits(rule, cues),
    retires,
  };
}

const within = (some: Term[], all: Term[]): boolean => some.every((term) => all.includes(term));
const same = (a: Term[], b: Term[]): boolean => a.length === b.length && within(a, b);

/** `gone` where the later rule certainly repeats or replaces the earlier one, else the mark that fits. */
function compare(old: Frame, later: Frame, reading: Reading): 'gone' | 'earlier' | 'partly' | undefined {
  const oldTerms = [...old.subject, ...old.values];
  const laterTerms = [...later.subject, ...later.values];
  if (later.rule.section === 'rules' && oldTerms.length && same(oldTerms, laterTerms)) return 'gone';
  if (old.negated && later.permits) {
    const allowed = reading.lexicon.read(later.rule.text.replace(reading.cues.permission, ' '));
    if (overlap(allowed, oldTerms, reading.lexicon) > 0.6) return within(oldTerms, allowed) ? 'earlier' : 'partly';
  }
  const telling =
    later.rule.section === 'rules' ||
    later.retires.some((term) => reading.lexicon.isValue(term)) ||
    reading.cues.dismissal.test(later.rule.text);
  if (!old.negated && telling && later.retires.length && overlap(later.retires, oldTerms, reading.lexicon) > 0.6) {
    const whole = within(oldTerms, [...later.retires, ...laterTerms]) && later.rule.section === 'rules';
    return whole ? 'gone' : 'earlier';
  }
  if (later.rule.section !== 'rules' || old.rule.message === later.rule.message) return undefined;
  if (old.negated !== later.negated) {
    const opposed =
      oldTerms.length > 1 && within(old.values, later.values) && overlap(oldTerms, laterTerms, reading.lexicon) > 0.75;
    return opposed ? 'earlier' : undefined;
  }
  if (old.negated || old.addsUp || later.addsUp) return undefined;
  const [was, now] = [
    oldTerms.filter((term) => !laterTerms.includes(term)),
    laterTerms.filter((term) => !oldTerms.includes(term)),
  ];
  const swapped = was.filter((term) => now.some((other) => reading.lexicon.excludes(term, other)));
  if (swapped.length && (was.length === swapped.length || now.length === swapped.length))
    return was.length === now.length ? 'gone' : 'earlier';
  if (!old.values.length || !later.values.length || within(old.values, later.values)) return undefined;
  const [kind, laterKind] = [old.values[0]?.kind, later.values[0]?.kind];
  if (!old.subject.length || !later.subject.length || (kind === 'number') !== (laterKind === 'number'))
    return undefined;
  if (kind !== laterKind) return same(old.subject, later.subject) ? 'earlier' : undefined;
  if (same(old.subject, later.subject)) {
    const announced = reading.cues.change.test(later.rule.text) || kind !== 'word';
    return old.values.length > later.values.length ? 'partly' : announced ? 'gone' : 'earlier';
  }
  const [fewer, more] = old.subject.length < later.subject.length ? [old, later] : [later, old];
  if (!within(fewer.subject, more.subject) || narrows(more, fewer)) return undefined;
  return more === old && old.values.length > later.values.length ? 'partly' : 'earlier';
}

/** "Function argument names" are not "function names": a word of its own stands among the shared ones. */
function narrows(more: Frame, fewer: Frame): boolean {
  const places = fewer.subject.map((term) => more.subject.indexOf(term));
  return Math.max(...places) - Math.min(...places) >= places.length;
}

/** Removes a rule that a later one certainly replaced, with the talk about it, and marks one that it probably did. */
export function settleRules(reading: Reading): void {
  const all = excerptsOf(reading.exchanges);
  const inForce = new TermIndex<Frame>();
  const newest: Frame[] = [];
  const replaced: Frame[] = [];
  for (const excerpt of all) {
    if (excerpt.speaker !== 'user' || excerpt.dropped) continue;
    const { retire, plea, report } = reading.cues;
    const retires = retire.test(excerpt.text) && !plea.test(excerpt.text) && !report.test(excerpt.text);
    const withdraws = retires || permits(excerpt, reading.cues);
    // A value that was stated in passing is outdated by a later rule all the same.
    const states = excerpt.section === 'rules' || excerpt.terms.some(({ kind }) => kind === 'literal');
    if (!states && !withdraws) continue;
    const frame = frameOf(excerpt, reading);
    const terms = [...frame.subject, ...frame.values];
    const candidates =
      excerpt.section === 'rules' || withdraws
        ? [...inForce.near([...terms, ...frame.retires], COMPARED), ...newest.slice(-COMPARED)]
        : [];
    for (const old of new Set(candidates)) {
      if (old.rule.section !== 'rules' && excerpt.section !== 'rules') continue;
      const verdict = old.rule.dropped ? undefined : compare(old, frame, reading);
      if (!verdict) continue;
      if (verdict === 'gone') old.rule.dropped = true;
      else if (verdict === 'partly')
        Object.assign(old.rule, { mark: 'partly', needs: [...old.rule.needs.slice(-2), excerpt] });
      else Object.assign(old.rule, { mark: 'earlier', needs: [excerpt], bonus: 1 });
      // Whatever changes a rule has to stand beside it.
      excerpt.section = 'rules';
      excerpt.bonus = Math.max(excerpt.bonus, old.rule.bonus);
      if (!same([...old.subject, ...old.values], terms) || old.negated !== frame.negated) replaced.push(old);
    }
    if (states) inForce.add(frame, terms);
    if (excerpt.section === 'rules') newest.push(frame);
  }
  for (const { rule, values, subject } of replaced) {
    const nearby = reading.exchanges.slice(rule.exchange.index, rule.exchange.index + 4);
    for (const other of excerptsOf(nearby)) {
      const echoes = values.length
        ? values.some((value) => other.terms.includes(value))
        : other.exchange === rule.exchange && overlap(subject, other.terms, reading.lexicon) > 0.6;
      if (echoes && other.section === 'history' && other.order > rule.order) other.dropped = true;
    }
  }
}
