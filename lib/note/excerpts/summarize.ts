import type { Message } from '../../conversation/model';
import type { Phrases } from '../languages/language';
import type { NoteRequest } from '../request';
import type { Size } from '../text/size';
import { findGoal, findOpenItems } from './agenda';
import { respectEdits } from './edits';
import { type Excerpt, excerptsOf, type Reading } from './excerpt';
import { settleRules } from './replaced-rules';
import { settleValues } from './replaced-values';
import { findRules } from './rules';
import { Selection } from './select';
import { followThreads } from './threads';
import { termWorth, weigh } from './weigh';

const RULES_SHARE = 0.7;
const AGENDA_SHARE = 0.15;

/**
 * Chooses excerpts for so much room, leaving out those of messages that the note has `quoted` whole.
 * What must be in the note comes first, and `essential` says how much it took.
 */
export type Picker = (room: number, quoted?: Set<Message>) => { chosen: Excerpt[]; used: number; essential: number };

/** The on-device summarizer: judges every excerpt once, and then chooses among them for any amount of room. */
export function summarizer(reading: Reading, request: NoteRequest, size: Size, phrases: Phrases): Picker {
  const { preset = 'general', next, overrides = [], purpose } = request;
  const worth = termWorth(reading, preset);
  findRules(reading, phrases);
  weigh(reading, preset, next);
  followThreads(reading, worth);
  findGoal(reading);
  findOpenItems(reading);
  respectEdits(reading, overrides);
  settleRules(reading);
  settleValues(reading);
  const all = excerptsOf(reading.exchanges).filter(({ dropped }) => !dropped);
  const edited = all.filter(({ kept }) => kept === 'edited');
  for (const excerpt of edited) Object.assign(excerpt, { weight: 1, bonus: 10 });
  // A rule in a recent turn is listed too, or it would read as one more past request.
  const rules = all.filter(
    ({ section, exchange }) => section === 'rules' && !(purpose === 'in-place' && exchange.recent),
  );
  const rest = all.filter(({ section, exchange, weight }) => section !== 'rules' && !exchange.shown && weight);
  const agenda = rest.filter(({ section }) => section !== 'history');
  const history = rest.filter(({ section }) => section === 'history');
  return (room, quoted) => {
    const selection = new Selection(worth, size, quoted);
    let used = selection.fill(edited, room);
    used += selection.fill(rules, (room - used) * RULES_SHARE);
    used += selection.fill(agenda, Math.min(room - used, Math.max(100, room * AGENDA_SHARE)));
    const essential = used;
    used += selection.fill([...history, ...rules], room - used);
    return { chosen: [...selection.chosen], used, essential };
  };
}
