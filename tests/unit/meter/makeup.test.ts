import { describe, expect, test } from 'vitest';
import { measure } from '../../../lib/meter/reading';
import { signature } from '../../../lib/note/signature';

const limits = { window: 10_000, source: 'site', hiddenPrompt: 0, whenFull: 'stops', family: 'o200k' };
/** Exactly that many o200k tokens. */
const words = (tokens) => ({ type: 'text', text: ' word'.repeat(tokens) });
const chat = (...specs) =>
  specs.map((spec, index) => ({
    id: String(index),
    parent: null,
    role: index % 2 ? 'assistant' : 'user',
    ...(typeof spec === 'number' ? { parts: [words(spec)] } : spec),
  }));
const billed = (tokens, usage, model = 'a') => ({ parts: [words(tokens)], usage, model });
const read = (
  messages,
  { counts = new Map(), switched = false, total = undefined, model = undefined, ...changes } = {},
) => measure({ messages, coverage: 'complete', model }, { ...limits, ...changes }, counts, { switched, total });

describe('a reported count', () => {
  const reported = chat(100, billed(100, { total: 260, prompt: 150, cached: 120 }));

  test('is the figure, less the hidden prompt, with the share served from cache', () => {
    expect(read(reported, { hiddenPrompt: 10 })).toMatchObject({ tokens: 250, basis: 'measured', cacheShare: 0.8 });
  });

  test('has only what follows added to it', () => {
    const reading = read(chat(...reported, 40), { family: 'o200k' });
    expect(reading).toMatchObject({ tokens: 300, reported: 260, basis: 'counted' });
    expect(reading.breakdown.user + reading.breakdown.replies).toBeCloseTo(300);
  });

  test('may come from the page, for all that it shows', () => {
    expect(read(chat(10, 10), { total: 4533 })).toMatchObject({ tokens: 4533, basis: 'measured' });
  });

  test('is dropped on a model switch', () => {
    const dropped = { reported: undefined, cacheShare: undefined, basis: 'counted' };
    expect(read(reported, { switched: true })).toMatchObject({ ...dropped, tokens: 200 });
    expect(read(reported, { model: 'b' })).toMatchObject({ ...dropped, tokens: 200 });
    expect(read(chat(...reported, 10, billed(10, undefined, 'b')))).toMatchObject({ ...dropped, tokens: 220 });
  });

  test('is dropped on a summary', () => {
    const compacted = chat(...reported, { parts: [], compaction: { tokens: 30 } }, 10);
    expect(read(compacted)).toMatchObject({ tokens: 40, reported: undefined, breakdown: { summary: 30, replies: 10 } });
  });

  test('is dropped on an edit or deletion above it, in favour of an earlier one', () => {
    const counts = new Map();
    const messages = chat(...reported, 100, billed(100, { total: 500 }));
    expect(read(messages, { counts }).tokens).toBe(500);
    expect(read(messages.with(2, { ...messages[2], parts: [words(10)] }), { counts }).tokens).toBe(370);
    expect(read(messages.slice(2), { counts })).toMatchObject({ tokens: 200, reported: undefined });
    expect(read(messages, { counts }).tokens).toBe(500);
  });
});

test('sorts every kind of part into the breakdown, and lists the heaviest', () => {
  const reading = read(
    chat(
      { parts: [words(10), { type: 'file', name: 'plan.pdf', tokens: 900 }, { ...words(5), type: 'context' }] },
      { parts: [{ ...words(20), type: 'thinking' }, { ...words(300), type: 'tool', name: 'search' }, words(40)] },
      { parts: [{ type: 'image', width: 512, height: 512 }] },
    ),
    { resendsThinking: true },
  );
  expect(reading.breakdown).toEqual({
    user: 10,
    files: 900,
    site: 5,
    thinking: 20,
    tools: 300,
    replies: 40,
    images: 255,
  });
  expect(reading.heaviest).toEqual([
    { category: 'files', label: 'plan.pdf', position: 1, tokens: 900 },
    { category: 'tools', label: 'search', position: 2, tokens: 300 },
    { category: 'images', label: '', position: 3, tokens: 255 },
  ]);
});

test('takes the pace from finished turns, without a note or one large paste', () => {
  const note = { parts: [{ type: 'text', text: `Notes ${signature('§', 9)}\n${words(2000).text}` }] };
  expect(read(chat(10, 90)).pace).toBeUndefined();
  expect(read(chat(note, 5, 10, 90, 50, 150, 7)).pace).toBe(150);
  expect(read(chat(10, 90, 10, 90, 3000, 90, 10, 90, 10, 90)).pace).toBe(100);
});

test('names the oldest message in sight only where the site forgets', () => {
  const messages = chat(400, 400, { parts: [{ type: 'text', text: '## Next,\nthe **budget**' }] }, 400, 400);
  expect(read(messages, { window: 1000 }).oldestInSight).toBeUndefined();
  expect(read(messages, { window: 2000, whenFull: 'forgets' }).oldestInSight).toBeUndefined();
  expect(read(messages, { window: 1000, whenFull: 'forgets' }).oldestInSight).toEqual({
    position: 3,
    label: 'Next, the budget',
  });
});
