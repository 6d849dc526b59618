import 'fake-indexeddb/auto';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { db } from '../../../lib/store/db';
import { metered, spentOn, spentThisMonth } from '../../../lib/summarizers/jobs/spend';
import { formatCost } from '../../../lib/summarizers/wording';
import { openai } from '../../fakes/openai';
import { SUMMARY } from '../../fakes/server';
import { fakeModel, signal } from './support';

const ASK = { system: 'Summarize.', user: 'word '.repeat(1000), maxTokens: 500 };
/** A dollar for 1,000 tokens, so that the worst case of `ASK` is just over $2. */
const DEAR = { input: 1000, output: 1000 };

async function setUp(price) {
  const { fake, model } = await fakeModel('openai', openai, { price });
  const ask = (chat, cap) => metered(model, { chat, cap: cap && (async () => cap) }).complete(ASK, signal);
  return { fake, ask };
}

beforeEach(() => db.table('spend').clear());

test('parallel requests cannot pass the cap together', async () => {
  const { fake, ask } = await setUp(DEAR);
  fake.play({ delay: 100 }, { delay: 100 });
  const results = await Promise.allSettled(
    ['a', 'b', 'c', 'd'].map((chat) => ask(chat, { capDollars: 5, capTokens: 0 })),
  );
  expect(results.map(({ reason }) => reason?.fault)).toEqual([undefined, undefined, 'capped', 'capped']);
  expect(fake.generations).toHaveLength(2);
  const used = fake.generations[0].input + fake.options.count(SUMMARY);
  expect(await spentOn('a')).toEqual({ dollars: used / 1000, unpricedTokens: 0, estimated: false });
  expect((await spentThisMonth()).dollars).toBeCloseTo(used / 500, 9);
});

test('an unknown price is capped by tokens; a press is not capped; a new month starts afresh', async () => {
  const { ask } = await setUp(undefined);
  const cap = { capDollars: 0, capTokens: 2500 };
  await ask('a', cap);
  await expect(ask('a', cap)).rejects.toMatchObject({ fault: 'capped' });
  await ask('a');
  expect(formatCost(await spentThisMonth())).toBe('2.1K tokens at an unknown price');
  vi.setSystemTime(Date.now() + 32 * 86_400_000);
  onTestFinished(() => vi.useRealTimers());
  await expect(ask('a', cap)).resolves.toMatchObject({ text: SUMMARY });
});

test('a refused request costs nothing, and a broken or uncounted one is estimated', async () => {
  const { fake, ask } = await setUp(DEAR);
  fake.play('no-credit', 'cut', 'no-usage');
  for (const chat of ['refused', 'broken', 'uncounted']) await ask(chat).catch(() => {});
  const costs = await Promise.all(['refused', 'broken', 'uncounted'].map(spentOn));
  expect(costs.map(formatCost)).toEqual(['no charge', 'about $1.00', 'about $1.01']);
});

test('a fraction of a cent is shown', () => {
  expect(formatCost({ dollars: 0.000_423, unpricedTokens: 0 })).toBe('$0.00042');
});
