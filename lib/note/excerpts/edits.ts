import { isVisible } from '../../conversation/model';
import { type Flattened, LIST_SECTIONS } from '../earlier-notes';
import { LANGUAGES } from '../languages/detect';
import type { Override } from '../request';
import { type Excerpt, excerptsOf, overlap, type Reading, TermIndex } from './excerpt';
import { type Line, parseLine } from './lines';

/** The note that was edited may have been in any language. */
function lineIn(text: string): Line {
  const readings = LANGUAGES.map(({ phrases }) => parseLine(text, phrases));
  return readings.reduce((best, line) => (line.text.length < best.text.length ? line : best));
}

const bare = (text: string): string => text.replace(/[\s\p{P}`*]+/gu, '').toLowerCase();

/** The user's deletions stay deleted, with their echoes; their replacements and additions are always kept. */
export function respectEdits(reading: Reading, overrides: readonly Override[], flat: Flattened): void {
  if (!overrides.length) return;
  const { exchanges, lexicon } = reading;
  const all = excerptsOf(exchanges);
  const index = new TermIndex<Excerpt>();
  for (const excerpt of all) index.add(excerpt, excerpt.terms);
  const keep = (model: Excerpt, { text, speaker, mark }: Line, changes: Partial<Excerpt>): void => {
    const terms = lexicon.read(text);
    const edit: Excerpt = {
      ...model,
      text,
      speaker,
      mark,
      terms,
      needs: [],
      kept: 'edited',
      dropped: false,
      ...changes,
    };
    (speaker === 'assistant' ? edit.exchange.replies : edit.exchange.asks).push(edit);
    index.add(edit, terms);
  };
  for (const override of overrides) {
    const line = lineIn(override.text);
    const terms = lexicon.read(line.text);
    const words = bare(line.text);
    const near = index.near(terms, 400).filter(({ dropped }) => !dropped);
    const quoted = near.filter(({ text }) => bare(text).length > 5 && words.includes(bare(text)));
    quoted.sort((a, b) => a.order - b.order);
    if (override.type === 'add') {
      const section =
        LIST_SECTIONS.find((key) => key === override.section) ?? (override.section === 'pins' ? 'rules' : 'history');
      // A restored passage goes back to its place; the user's own line, to the time when they wrote it.
      const since = new Set(
        flat.messages
          .filter(isVisible)
          .reverse()
          .slice(0, Math.max(0, flat.total - (override.after ?? flat.total))),
      );
      const place = quoted[0] ?? all.findLast(({ message }) => !since.has(message)) ?? all[0];
      for (const excerpt of quoted) excerpt.dropped = true;
      if (place) keep(place, { ...line, mark: undefined }, { section, order: place.order + 0.5 });
      continue;
    }
    const replacement = override.type === 'replace' ? lineIn(override.replacement) : undefined;
    const stays = lexicon.read(replacement?.text ?? '');
    const removed = terms.filter((term) => lexicon.isValue(term) && !stays.includes(term));
    const echoes = near.filter((other) => {
      const values = other.terms.filter((term) => removed.includes(term));
      const distinctive = values.some((term) => term.kind !== 'word' && term.key.length > 7 && term.spread < 4);
      return (
        distinctive ||
        (values.length > 0 && values.length === removed.length && overlap(terms, other.terms, lexicon) > 0.5)
      );
    });
    const holders = near.filter(({ text }) => words.length > 11 && bare(text).includes(words));
    const [first = holders[0]] = quoted;
    for (const excerpt of [...quoted, ...holders, ...echoes]) excerpt.dropped = true;
    // An edit inside a turn or code is made again there; only an edited excerpt becomes a line.
    const wasLine = /^(?:- | {2}\S)/.test(override.text) && !override.text.includes('\n');
    if (first && replacement && !replacement.text.includes('\n')) {
      keep(first, { ...replacement, speaker: wasLine ? replacement.speaker : first.speaker }, {});
    }
  }
  for (const { asks, replies } of exchanges) for (const list of [asks, replies]) list.sort((a, b) => a.order - b.order);
}
