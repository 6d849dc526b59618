import { describe, expect, test } from 'vitest';
import { listModels, openModel } from '../../../lib/summarizers/clients';
import { cheapDefault, costOf } from '../../../lib/summarizers/prices';
import { withRetries } from '../../../lib/summarizers/retry';
import { anthropic } from '../../fakes/anthropic';
import { gemini } from '../../fakes/gemini';
import { ollama } from '../../fakes/ollama';
import { openai } from '../../fakes/openai';
import { gateway, llamaServer, lmStudio, vllm } from '../../fakes/openai-format';
import { openrouter } from '../../fakes/openrouter';
import { KEY, SUMMARY } from '../../fakes/server';
import { fakeModel, signal } from './support';

const HOSTED = { openai, anthropic, gemini, openrouter };
const ALL = { ...HOSTED, ollama, custom: llamaServer };
const ASK = { system: 'Summarize.', user: 'A chat about 数据 and 🧵.', maxTokens: 500 };

async function connect(provider, { dialect = ALL[provider], ...options } = {}) {
  const { fake, connection, model } = await fakeModel(provider, dialect, options);
  const ask = () => model.complete(ASK, signal);
  return { fake, connection, model, ask, askAgain: () => withRetries(ask, signal) };
}

describe.each(Object.keys(ALL))('%s', (provider) => {
  test('sends a request that is accepted, and reads text and usage', async () => {
    const { fake, ask } = await connect(provider);
    fake.play({ text: '目标：继续 🧵 the work, whole across any split.' });
    const answer = await ask();
    expect(answer.text).toBe('目标：继续 🧵 the work, whole across any split.');
    expect(answer).toMatchObject({
      finish: 'done',
      usage: { input: fake.generations[0].input, output: fake.options.count(answer.text) },
    });
    expect(fake.generations).toMatchObject([ASK]);
    expect(fake.rejected).toEqual([]);
  });

  test('lists chat models with the cheap one as the default', async () => {
    const { connection } = await connect(provider);
    const models = await listModels(connection, signal);
    expect(cheapDefault(provider, models).id).toBe(ALL[provider].model);
    expect(cheapDefault(provider, models).price).toBeDefined();
    expect(models.map(({ id }) => id).join(' ')).not.toMatch(/embed|image|cloud|gpt-4 /);
  });

  test.each(['cut', 'reset', 'stream-error'])('fails on a stream that ends by %s', async (scene) => {
    const { fake, ask } = await connect(provider);
    fake.play(scene);
    await expect(ask()).rejects.toMatchObject({
      fault: expect.stringMatching(/broken|overloaded/),
      facts: { begun: true },
    });
  });

  test('tells a cut-off answer, and takes one without usage or with a slow first byte', async () => {
    const { fake, ask } = await connect(provider);
    fake.play('length', 'no-usage', { delay: 200 });
    expect((await ask()).finish).toBe('cut-off');
    expect(await ask()).toEqual({ text: SUMMARY, finish: 'done', usage: undefined });
    expect((await ask()).text).toBe(SUMMARY);
  });

  test('retries when overloaded', async () => {
    const { fake, askAgain } = await connect(provider);
    fake.play('overloaded');
    expect((await askAgain()).text).toBe(SUMMARY);
    expect(fake.generations).toHaveLength(2);
  });

  test('recognizes its too-long error', async () => {
    const { ask } = await connect(provider, { window: 15 });
    await expect(ask()).rejects.toMatchObject({ fault: 'too-long' });
  });

  test('says so when nothing answers', async () => {
    const { fake, ask } = await connect(provider);
    await fake.close();
    await expect(ask()).rejects.toThrow(provider in HOSTED ? 'internet connection' : 'not running');
  });
});

describe.each(Object.keys(HOSTED))('hosted %s', (provider) => {
  test('names a wrong key without repeating it', async () => {
    const { connection, ask } = await connect(provider, { key: 'sk-mistyped' });
    for (const attempt of [ask, () => listModels(connection, signal)]) {
      const error = await attempt().catch((error) => error);
      expect(error.fault).toBe('wrong-key');
      expect(JSON.stringify([error.message, error.facts])).not.toContain('mistyped');
    }
  });

  test('reads the wait that it is told, and retries', async () => {
    const { fake, ask, askAgain } = await connect(provider);
    fake.play('rate-limited', 'rate-limited');
    await expect(ask()).rejects.toMatchObject({ fault: 'rate-limited', facts: { retryAfterMs: 60 } });
    expect((await askAgain()).text).toBe(SUMMARY);
  });

  test('tells a refusal and an unknown model', async () => {
    const { fake, ask } = await connect(provider);
    fake.play('refusal');
    expect((await ask()).finish).toBe('refused');
    await expect((await connect(provider, { id: 'gone' })).ask()).rejects.toMatchObject({ fault: 'no-model' });
  });
});

test.each([
  ['openai', 'no-credit', 'no-credit'],
  ['anthropic', 'no-credit', 'no-credit'],
  ['anthropic', 'spend-limit', 'no-credit'],
  ['anthropic', 'browser-blocked', 'browser-blocked'],
  ['gemini', 'daily-quota', 'daily-quota'],
  ['openrouter', 'no-credit', 'no-credit'],
  ['openrouter', 'daily-quota', 'daily-quota'],
])('%s: %s is never retried', async (provider, scene, fault) => {
  const { fake, askAgain } = await connect(provider);
  fake.play(scene);
  await expect(askAgain()).rejects.toMatchObject({ fault });
  expect(fake.generations).toHaveLength(1);
});

test('an answer that keeps breaking is paid for twice at most', async () => {
  const { fake, askAgain } = await connect('anthropic');
  fake.play('stream-error', 'stream-error');
  await expect(askAgain()).rejects.toMatchObject({ fault: 'overloaded' });
  expect(fake.generations).toHaveLength(2);
});

test('a wait of an hour is reported at once', async () => {
  const { fake, askAgain } = await connect('openai');
  fake.play({
    reply: { status: 429, headers: { 'retry-after': new Date(Date.now() + 3.6e6).toUTCString() }, body: {} },
  });
  await expect(askAgain()).rejects.toMatchObject({ fault: 'rate-limited' });
});

test.each([
  ['openai', 'gpt-4.1'],
  ['anthropic', 'claude-sonnet-5-6'],
  ['anthropic', 'claude-haiku-4-5-20251001'],
  ['gemini', 'gemini-2.5-flash'],
  ['gemini', 'gemini-3.8-flash'],
])('%s: %s gets a reasoning setting that it takes', async (provider, id) => {
  const { fake, ask } = await connect(provider, { id });
  await ask();
  expect(fake.rejected).toEqual([]);
});

test('a model that objects to the reasoning field is asked without it from then on', async () => {
  const { fake, ask } = await connect('openai', { id: 'gpt-6' });
  await ask();
  await ask();
  expect([fake.rejected.length, fake.generations.length]).toEqual([1, 2]);
});

test('OpenRouter is told not to cut or keep the chat, and its own cost is taken', async () => {
  const { fake, connection, ask } = await connect('openrouter');
  expect(costOf((await ask()).usage, { input: 9, output: 9 })).toBe(0.0123);
  expect(fake.generations[0].body).toMatchObject({
    plugins: [{ id: 'context-compression', enabled: false }],
    provider: { data_collection: 'deny' },
  });
  const [router, thinker] = await listModels(connection, signal);
  expect([router.price, thinker.price]).toEqual([undefined, { input: 2, output: 10 }]);
  await (await openModel(connection, thinker, signal)).complete(ASK, signal);
  expect(fake.rejected).toEqual([]);
});

test('a long prompt pays the dearer rate', () => {
  const price = { input: 0.1, output: 0.5, long: { over: 100_000, input: 0.5, output: 2.5 } };
  expect(costOf({ input: 100_000, output: 2000 }, price)).toBeCloseTo(0.011, 6);
  expect(costOf({ input: 200_000, output: 2000 }, price)).toBeCloseTo(0.105, 6);
  expect(costOf({ input: 1, output: 1 }, undefined)).toBeUndefined();
});

test.each([
  ['llama-server', llamaServer, 6000, true],
  ['LM Studio', lmStudio, 6000, true],
  ['vLLM', vllm, 6000, true],
  ['a silent gateway', gateway, 4096, false],
])('learns the window of %s', async (_, dialect, window, free) => {
  const { model } = await connect('custom', { dialect, window: 6000 });
  expect([model.window, model.price !== undefined]).toEqual([window, free]);
});

test('Ollama at an OpenAI-format address is spoken to in its own API', async () => {
  const { fake, ask } = await connect('custom', { dialect: { ...ollama, base: '/v1' } });
  await ask();
  expect(fake.generations[0].body).toMatchObject({ truncate: false, options: { num_ctx: 8192 } });
});

test.each([
  [{ status: 400, body: { error: 'raw \u001b[2J output' } }, 'raw  [2J output'],
  [{ status: 403, body: '' }, 'OLLAMA_ORIGINS'],
  [{ status: 200, body: '<!doctype html><title>Router</title>' }, 'not as a model server'],
  [{ status: 307, headers: { location: '/elsewhere' } }, 'not as a model server'],
  [{ status: 400, body: { error: `bad field near ${KEY}` } }, 'bad field near …'],
])('explains %j', async (reply, words) => {
  const { fake, ask } = await connect('ollama');
  fake.play({ reply });
  await expect(ask()).rejects.toThrow(words);
  expect(fake.requests.at(-1).line).toBe('POST /api/chat');
});

test('takes a whole answer from a server that does not stream', async () => {
  const { fake, ask } = await connect('custom');
  const body = JSON.stringify({ choices: [{ message: { content: 'Whole.' }, finish_reason: 'stop' }] }, null, 2);
  fake.play({ reply: { body } });
  expect((await ask()).text).toBe('Whole.');
});
