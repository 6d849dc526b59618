import type { Cues } from '../languages/cues';
import type { Phrases } from '../languages/language';
import { type Excerpt, isQuestion, type Reading } from './excerpt';

const REPEATS_FOR_A_PREFERENCE = 3;
const STYLE_REQUEST_CHARS = 80;
const STRENGTH = { stated: 6, implied: 3 };

function mannerIsGeneral(text: string, cues: Cues): boolean {
  const match = cues.manner.exec(text);
  if (!match) return false;
  const object = text.slice(match.index + match[0].length).trim();
  // "Use the other one" and "don't touch that" are about one thing; "use tabs in the tests" is not.
  return !cues.particular.test(
    object
      .split(' ')
      .slice(0, /n['’]?o?t$/.test(match[0]) ? 2 : 1)
      .join(' '),
  );
}

/** How surely the user meant this to hold from then on; 0 for anything else. */
function strength(excerpt: Excerpt, announced: boolean, cues: Cues): number {
  const { text, lead, starts, exchange } = excerpt;
  if (cues.oneOff.test(text) || /[:：]$|^`[^`]*`$/.test(text)) return 0;
  const asked = isQuestion(text, cues);
  if (cues.standing.test(text))
    return asked && !cues.plea.test(text) && !cues.directive.test(text) ? 0 : STRENGTH.stated;
  if (asked || cues.courtesy.test(text) || cues.plea.test(text)) return 0;
  if (cues.preference.test(text)) return STRENGTH.stated;
  if (lead && starts === 'line' && (cues.ruleList.test(lead.text) || cues.standing.test(lead.text)))
    return STRENGTH.stated;
  if (cues.report.test(text)) return 0;
  if (cues.task.test(text) && !announced && !cues.additive.test(text)) return 0;
  if (cues.directive.test(text) && (announced || cues.habitual.test(text))) return STRENGTH.implied;
  return mannerIsGeneral(text, cues) || (exchange.index === 0 && cues.manner.test(text)) ? STRENGTH.implied : 0;
}

function hasLiteral({ terms }: Excerpt): boolean {
  return terms.some(({ kind }) => kind === 'literal' || kind === 'number');
}

/** A rule is quoted in one piece, with what it refers to and what qualifies it. */
function gather(rule: Excerpt, asks: Excerpt[], index: number, { cues }: Reading): void {
  const absorb = (other: Excerpt, before: boolean): void => {
    rule.text = before ? `${other.text} ${rule.text}` : `${rule.text} ${other.text}`;
    rule.terms = [...new Set([...rule.terms, ...other.terms])];
    other.dropped = true;
  };
  const fits = (other: Excerpt | undefined): other is Excerpt =>
    other?.message === rule.message && other.speaker === 'user' && other.text.length + rule.text.length < 400;
  const [previous, next] = [asks[index - 1], asks[index + 1]];
  const refersBack =
    rule.starts !== 'line' && cues.pointer.test(rule.text) && !cues.habitual.test(rule.text.split(',')[0] ?? '');
  const continues = rule.starts === 'clause' && (!cues.preference.test(rule.text) || /^so /.test(rule.text));
  if (fits(previous) && (previous.section !== 'rules' || !hasLiteral(previous)) && (refersBack || continues))
    absorb(previous, true);
  const qualifies = next?.starts !== 'line' && cues.contrast.exec(next?.text ?? '')?.index === 0;
  const spellsOut =
    next?.starts === 'sentence' &&
    cues.pointer.test(next.text) &&
    ((!hasLiteral(rule) && hasLiteral(next)) || cues.directive.exec(next.text)?.index === 0);
  if (fits(next) && (qualifies || spellsOut) && !cues.plea.test(next.text)) absorb(next, false);
  if (rule.starts === 'clause') rule.text = rule.text.replace(/^(?:and|so) /, '');
  rule.needs = [];
}

/** Fifteen "make it shorter" are one preference. */
function foldStyleRequests({ exchanges, cues }: Reading, phrases: Phrases): void {
  const short = exchanges
    .flatMap(({ asks }) => asks)
    .filter(({ speaker, text, kept }) => speaker === 'user' && !kept && text.length <= STYLE_REQUEST_CHARS);
  for (const style of cues.styles) {
    const requests = short.filter(
      ({ text, terms, section }) => section === 'history' && terms.length < 5 && style.test(text),
    );
    const last = requests.at(-1);
    if (!last || requests.length < REPEATS_FOR_A_PREFERENCE) continue;
    for (const request of requests) request.dropped = request !== last;
    const plainest = requests.reduce((best, { text }) => (text.length < best.length ? text : best), last.text);
    const text = `${plainest} (${phrases.times.replace('{n}', String(requests.length))})`;
    Object.assign(last, { text, section: 'rules', bonus: STRENGTH.stated, needs: [] });
  }
}

/** Moves the user's standing instructions and preferences to their section. No one else's words can get there. */
export function findRules(reading: Reading, phrases: Phrases): void {
  const { cues, lexicon } = reading;
  for (const { asks } of reading.exchanges) {
    let [announced, ruled] = [false, false];
    for (const [index, excerpt] of asks.entries()) {
      if (excerpt.speaker !== 'user' || excerpt.dropped) continue;
      if (excerpt.kept) {
        if (excerpt.section === 'rules') excerpt.bonus = STRENGTH.stated;
        continue;
      }
      const { text, terms } = excerpt;
      const specific =
        hasLiteral(excerpt) || /[:：] ?\S/.test(text) || terms.filter((term) => lexicon.isName(term)).length > 1;
      const announces = cues.announcement.test(text) && !specific && cues.standing.exec(text)?.index !== 0;
      announced ||= announces;
      // "This keeps the code consistent" explains the rule before it.
      const explains = ruled && cues.pointer.exec(text)?.[0].includes(' ') === false && !hasLiteral(excerpt);
      const bonus = terms.length && !announces && !explains ? strength(excerpt, announced, cues) : 0;
      if (!bonus) continue;
      Object.assign(excerpt, { section: 'rules', bonus: bonus * (hasLiteral(excerpt) ? 2 : 1) });
      ruled = true;
      gather(excerpt, asks, index, reading);
    }
  }
  foldStyleRequests(reading, phrases);
}
