import type { NoteRequest } from '../request';
import type { Scope } from '../sources';
import { findGoal, findOpenItems, updateGoal } from './agenda';
import { respectEdits } from './edits';
import { type Excerpt, excerptsOf, type Reading } from './excerpt';
import { settleRules } from './replaced-rules';
import { settleValues } from './replaced-values';
import { findRules } from './rules';
import { Selection } from './select';
import { followThreads } from './threads';
import { tieExchanges } from './ties';
import { termWorth, weigh } from './weigh';

const RULES_SHARE = 0.7;
const SHORTLIST = 3000;
const AGENDA_SHARE = 0.15;
/** Excerpts worth less than this a token give way to code and attachments. */
const WORTHWHILE = 0.06;

/**
 * Chooses excerpts for so much room, leaving out those that the note quotes elsewhere.
 * What must be in the note comes first, and `essential` says how much it took.
 */
export type Picker = (
  room: number,
  isQuoted: (excerpt: Excerpt) => boolean,
) => { chosen: Excerpt[]; used: number; essential: number; worthwhile: number };

/** The on-device summarizer: judges every excerpt once, and then chooses among them for any amount of room. */
export function summarizer(reading: Reading, request: NoteRequest, { flat, size, phrases }: Scope): Picker {
  const { preset = 'general', next, overrides = [], budget } = request;
  const worth = termWorth(reading, preset);
  findRules(reading, phrases);
  weigh(reading, preset, next);
  tieExchanges(reading, worth);
  followThreads(reading, worth);
  findGoal(reading);
  findOpenItems(reading);
  respectEdits(reading, overrides, flat);
  settleRules(reading);
  settleValues(reading);
  updateGoal(reading);
  const all = excerptsOf(reading.exchanges).filter(({ dropped }) => !dropped);
  const edited = all.filter(({ kept }) => kept === 'edited');
  for (const excerpt of edited) Object.assign(excerpt, { weight: 1, bonus: 10 });
  const rules = all.filter(({ section, exchange }) => section === 'rules' && !exchange.recent);
  const rest = all.filter(({ section, exchange, weight }) => section !== 'rules' && !exchange.shown && weight);
  const agenda = rest.filter(({ section }) => section !== 'history');
  const history = new Selection(worth, size, () => false).shortlist(
    rest.filter(({ section }) => section === 'history'),
    Math.max(SHORTLIST, budget / 2),
  );
  return (room, isQuoted) => {
    const selection = new Selection(worth, size, isQuoted);
    let used = selection.fill(edited, room);
    used += selection.fill(rules, (room - used) * RULES_SHARE);
    used += selection.fill(agenda, Math.min(room - used, Math.max(100, room * AGENDA_SHARE)));
    const essential = used;
    used += selection.fill([...history, ...rules], room - used, WORTHWHILE);
    const worthwhile = used;
    used += selection.fill([...history, ...rules], room - used);
    return { chosen: [...selection.chosen], used, essential, worthwhile };
  };
}
