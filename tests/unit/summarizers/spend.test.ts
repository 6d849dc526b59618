import 'fake-indexeddb/auto';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { db } from '../../../lib/store/db';
import { openModel } from '../../../lib/summarizers/clients';
import { carryOn, giveWay, yielding } from '../../../lib/summarizers/jobs/give-way';
import { metered, spentOn, spentThisMonth } from '../../../lib/summarizers/jobs/spend';
import { isAllowed, parseChoices } from '../../../lib/summarizers/setup/choices';
import { formatCost } from '../../../lib/summarizers/wording';
import { openai } from '../../fakes/openai';
import { KEY, SUMMARY, startFake } from '../../fakes/server';

const { signal } = new AbortController();
const ASK = { system: 'Summarize.', user: 'word '.repeat(1000), maxTokens: 500 };
/** A dollar for 1,000 tokens, so that the worst case of `ASK` is just over $2. */
const DEAR = { input: 1000, output: 1000 };

async function setUp(price) {
  const fake = await startFake(openai);
  onTestFinished(fake.close);
  const model = await openModel(
    { provider: 'openai', address: fake.address, key: KEY },
    { id: fake.model, price },
    signal,
  );
  const ask = (chat, cap) => metered(model, { chat, cap: cap && (async () => cap) }).complete(ASK, signal);
  return { fake, model, ask };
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

test('a request gives way to the user’s own, and is sent again afterwards', async () => {
  const { fake, model } = await setUp(DEAR);
  fake.play('hang');
  const answer = yielding(model, fake.address).complete(ASK, signal);
  await vi.waitFor(() => expect(fake.generations).toHaveLength(1));
  giveWay(fake.origin.replace('127.0.0.1', 'localhost'));
  await vi.waitFor(() => expect(fake.generations[0].dropped).toBe(true));
  expect(fake.generations).toHaveLength(1);
  carryOn(fake.origin);
  expect((await answer).text).toBe(SUMMARY);
});

test.each([
  [' $2.50 ', 2.5],
  ['2,5', 2.5],
  ['.5 USD', 0.5],
  ['０', 0],
])('a cap typed as %j', (capDollars, value) => expect(parseChoices({ capDollars })).toEqual({ capDollars: value }));

test.each(['', '-1', 'two', '1,000'])('refuses a cap typed as %j', (capDollars) => {
  expect(() => parseChoices({ capDollars })).toThrow('such as 2 or 0.50');
});

test.each([
  [{ forbidRemoteSummarizers: true }, 'openai', 'https://api.openai.com/v1', false],
  [{ forbidRemoteSummarizers: true }, 'ollama', 'http://192.168.1.9:11434', false],
  [{ forbidRemoteSummarizers: true }, 'custom', 'http://127.0.0.1.example.com/v1', false],
  [{ forbidRemoteSummarizers: true }, 'ollama', 'http://localhost:11434', true],
  [{ forbidRemoteSummarizers: true }, 'built-in', '', true],
  [{ summarizer: ' Ollama', summarizerLocked: true }, 'ollama', 'http://localhost:11434', true],
  [{ summarizer: 'on-device', summarizerLocked: true }, 'ollama', 'http://localhost:11434', false],
  [{ summarizer: 'ollama' }, 'openai', 'https://api.openai.com/v1', true],
])('under %j, %s at %s is allowed: %s', (policy, provider, address, allowed) => {
  expect(isAllowed({ provider, address }, policy)).toBe(allowed);
});
