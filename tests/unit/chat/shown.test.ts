import { describe, expect, it } from 'vitest';
import { linkInOrder } from '../../../lib/conversation/branch';
import { spokenText } from '../../../lib/conversation/model';
import { shownLeaf, showsNews, withEarlierVisits, withLiveTurns } from '../../../lib/conversation/shown';

const roleAt = (index) => (index % 2 ? 'assistant' : 'user');
const history = (...texts) =>
  linkInOrder(texts.map((text, index) => ({ id: `m${index}`, role: roleAt(index), parts: [{ type: 'text', text }] })));
const page = (texts, { from = 0, streaming = false, ids = [] } = {}) => ({
  turns: texts.map((text, index) => ({ role: roleAt(from + index), text, ids: ids[index] ? [ids[index]] : [] })),
  streaming,
  lopsided: false,
  whole: false,
});
const texts = (messages) => messages.map(spokenText);

describe('the page over the history', () => {
  const known = history('Write a poem', 'Roses are red', 'continue', 'Violets are blue');

  it('adds a repeated question as a new turn', () => {
    const live = page(['continue', 'Violets are blue', 'continue', 'Sugar'], { streaming: true });
    const joined = withLiveTurns(known, live);
    expect(texts(joined)).toEqual([...texts(known), 'continue', 'Sugar']);
    expect(joined.at(-1).unfinished).toBe(true);
  });

  it('replaces an answer while it is regenerated', () => {
    const live = page(['Write a poem', 'Roses are red', 'continue', 'Tulips'], { streaming: true });
    expect(texts(withLiveTurns(known, live))).toEqual(['Write a poem', 'Roses are red', 'continue', 'Tulips']);
  });

  it('starts over when the first question is edited', () => {
    expect(texts(withLiveTurns(known, page(['Write a song', 'La'], { streaming: true })))).toEqual([
      'Write a song',
      'La',
    ]);
  });

  it('does not start over at a question that is known to come later', () => {
    expect(withLiveTurns(known, { ...page(['Write a song', 'La'], { streaming: true }), afterGap: true })).toBe(known);
  });

  it('changes nothing when the user scrolls up', () => {
    const scrolled = page(['Write a poem', 'Roses are red']);
    expect(withLiveTurns(known, scrolled)).toBe(known);
    expect(showsNews(known, scrolled)).toBe(false);
  });

  it('sees through rendering: emphasis, link targets and list numbers', () => {
    const source =
      '1. **Install** the [command line tool](https://example.com/a) first.\n1. Then run `setup` in the folder.';
    const rendered = '1. Install the command line tool first.\n2. Then run setup in the folder.';
    expect(showsNews(history('How?', source), page(['How?', rendered]))).toBe(false);
  });

  it('calls for a read, and cuts nothing, when a finished answer is not the known one', () => {
    const other = page(['Write a poem', 'Something else entirely']);
    expect(showsNews(known, other)).toBe(true);
    expect(withLiveTurns(known, other)).toBe(known);
  });

  it('cuts nothing at an answer that is drawn differently, though a later one was stopped', () => {
    const stopped = known.with(-1, { ...known.at(-1), unfinished: true });
    expect(withLiveTurns(stopped, page(['Write a poem', 'A card with the poem']))).toBe(stopped);
  });

  it('follows the branch on screen down to its newest leaf', () => {
    const side = [
      { id: 'b1', parent: 'm0', role: 'assistant', parts: [] },
      { id: 'b2', parent: 'b1', role: 'user', parts: [] },
    ];
    expect(shownLeaf([...known, ...side], known, page(['', ''], { ids: ['m0', 'b1'] }))).toBe('b2');
    expect(shownLeaf([...known, ...side], known, page(['', ''], { ids: ['m0', 'm1'] }))).toBeUndefined();
  });

  it('knows the version on screen by its words where it has no id', () => {
    const first = { id: 'b1', parent: 'm2', role: 'assistant', parts: [{ type: 'text', text: 'Tulips are too' }] };
    const leafFor = (reply) => shownLeaf([first, ...known], known, page(['continue', reply], { ids: ['m2'] }));
    expect(['Tulips are too', 'Violets are blue', 'A card'].map(leafFor)).toEqual(['b1', undefined, undefined]);
  });

  it('extends an earlier visit at both ends', () => {
    const stored = history('continue', 'Violets are blue');
    const now = page(['Write a poem', 'Roses are red', 'continue', 'Violets are blue', 'Thanks', 'Welcome']);
    expect(texts(withEarlierVisits(stored, now))).toEqual([...texts(known), 'Thanks', 'Welcome']);
  });
});
