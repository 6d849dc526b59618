import { readRequest } from '../../lib/in-place/request';
import { rewrite } from '../../lib/in-place/rewrite';
import { markOf } from '../../lib/in-place/weight';
import { test as base, expect, handOff, longChat, reading } from '../browser/fixtures';
import {
  composer,
  hint,
  marker,
  pin,
  questions,
  say,
  seedChat,
  storedRows,
  timeSends,
  turnOn,
} from '../browser/llama-page';
import { recordTraffic } from './recorder';
import { MODEL, startLlamaServer, startOllama } from './servers';
import { openTavernChat, startSillyTavern } from './sillytavern';
import { TINY_REPLY } from './tiny-model';

const WINDOW = 4096;
const TRIGGER = 0.7 * WINDOW;
const RULE = 'Always write dates as DD.MM.YYYY in every answer.';
const PIN = 'The staging database is called heron-7.';

/** The tiny model answers in a few words, so the user's side carries the bulk. */
const TURNS = longChat(400, { seed: 7 })
  .filter(({ role }) => role === 'assistant')
  .map(({ content }, turn) =>
    turn ? `Turn ${turn + 1}. ${content.slice(0, 900)}` : `We are building an invoice tool. ${RULE}`,
  );

const test = base.extend({
  model: [{}, { option: true }],
  llama: async ({ model }, use) => {
    const server = await startLlamaServer({ window: WINDOW, ...model });
    const traffic = await recordTraffic(server.origin);
    const sends = () => traffic.exchanges.filter(({ path }) => path.endsWith('/chat/completions'));
    await use({ origin: traffic.origin, sends });
    await traffic.stop();
    await server.stop();
  },
});

const timingsOf = ({ answer }) => JSON.parse([...answer.matchAll(/"timings":(\{.*?\})/g)].at(-1)[1]);
const promptOf = (send) => timingsOf(send).cache_n + timingsOf(send).prompt_n;
const openingOf = ({ body }) => JSON.parse(body).messages[0].content;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1].toFixed(1);

/** A person reads the reply before writing again. */
async function settled(page, messages: number) {
  const state = async () => {
    const now = await reading(page);
    return { ...now, full: now.tokens >= TRIGGER };
  };
  await expect.poll(state, { intervals: [100] }).toMatchObject({ messages, full: false });
}

test('without Respool, the chat overflows', async ({ page, llama }) => {
  await page.goto(llama.origin);
  const delays = await timeSends(page);
  let turn = 0;
  while ((await say(page, TURNS[turn++])) === 200);
  expect(llama.sends().at(-1).answer).toContain('exceed_context_size_error');
  expect(turn).toBeLessThan(50);
  console.log(`Refused at turn ${turn}. From fetch() to the network: median ${quantile(await delays(), 0.5)} ms.`);
});

test('with Respool, it runs 200 turns', async ({ extension, page, llama }) => {
  test.setTimeout(1_800_000);
  await page.goto(llama.origin);
  await composer(page).waitFor();
  await turnOn(extension, page);
  const delays = await timeSends(page);
  for (const [turn, text] of TURNS.entries()) {
    expect(await say(page, text)).toBe(200);
    await settled(page, 2 * turn + 2);
    if (turn === 2) await pin(page, PIN);
  }

  const sends = llama.sends();
  expect(sends.map(({ status }) => status)).toEqual(TURNS.map(() => 200));
  expect(sends.filter(({ answer }) => !answer.includes('"finish_reason":"stop"'))).toEqual([]);
  expect(sends.at(-1).body).toContain(RULE);
  expect(sends.at(-1).body).toContain(PIN);
  expect(sends.filter(({ body }) => body.includes('were left out to fit'))).toEqual([]);
  const stored = (await storedRows(page)).filter(({ type }) => type === 'text');
  expect(stored.map(({ content }) => content)).toEqual(TURNS.flatMap((text) => [text.trim(), TINY_REPLY]));

  const follows = (index) => index > 0 && openingOf(sends[index]) === openingOf(sends[index - 1]);
  const between = sends.filter((_, index) => follows(index));
  const compacted = sends.flatMap((send, index) => (index && !follows(index) ? [send] : []));
  const share = (some) => sum(some.map((send) => timingsOf(send).cache_n)) / sum(some.map(promptOf));
  // All of the previous prompt is reused, unless a compaction came between.
  for (const send of between)
    expect(timingsOf(send).cache_n).toBeGreaterThanOrEqual(promptOf(sends[sends.indexOf(send) - 1]));
  const added = await delays();
  console.log(
    [
      `${compacted.length} compactions; largest prompt ${Math.max(...sends.map(promptOf))} tokens`,
      `largest first prompt after a compaction, new message included: ${Math.max(...compacted.map(promptOf))}`,
      `cache share ${(100 * share(between)).toFixed(1)}% between compactions, ${(100 * share(sends)).toFixed(1)}% overall`,
      `from fetch() to the network: median ${quantile(added, 0.5)} ms, 95th percentile ${quantile(added, 0.95)} ms, most ${quantile(added, 1)} ms`,
    ].join('\n'),
  );
});

test('a chat that is already too long goes on, through a reload, an edit and a handoff', async ({
  extension,
  page,
  llama,
}) => {
  await page.goto(
    await seedChat(page, llama.origin, [{ role: 'system', content: 'Be brief.', type: 'system' }, ...longChat(60)]),
  );
  await composer(page).waitFor();
  await turnOn(extension, page);
  await expect(marker(page)).toContainText('Chat history summarized');
  expect(await say(page, 'Go on.')).toBe(200);
  expect(JSON.parse(llama.sends()[0].body).messages[0]).toEqual({ role: 'system', content: 'Be brief.' });

  await extension.killWorker();
  await page.reload();
  await questions(page).last().waitFor();
  expect(await say(page, 'And again.')).toBe(200);
  expect(timingsOf(llama.sends()[1]).cache_n).toBeGreaterThanOrEqual(promptOf(llama.sends()[0]));

  await questions(page).nth(2).hover();
  await questions(page).nth(2).getByLabel('Edit').click();
  await questions(page).nth(2).locator('textarea').fill('Start over from here.');
  await questions(page).nth(2).locator('textarea').press('Enter');
  await expect.poll(() => llama.sends()[2]?.status).toBe(200);
  expect(JSON.parse(llama.sends()[2].body).messages).toHaveLength(6);
  await expect(marker(page)).toHaveCount(0);

  await settled(page, 6);
  const fresh = await handOff(page);
  await expect(composer(fresh)).toHaveValue(/Start over from here/);
});

test('a message that is too large is explained, and the chat goes on after it', async ({ extension, page, llama }) => {
  await page.goto(await seedChat(page, llama.origin, longChat(6)));
  await composer(page).waitFor();
  await turnOn(extension, page);
  await settled(page, 6);
  expect(await say(page, TURNS.slice(1, 60).join('\n'))).toBe(400);
  await page.getByRole('alertdialog').getByRole('button').last().click();
  await expect(hint(page)).toContainText('too many for a window of 4.1K');
  expect(await say(page, 'Never mind.')).toBe(200);
});

test.describe('a model that spends a token on each byte', () => {
  test.use({ model: { vocabulary: 'bytes' } });

  test('is learned from its own counts', async ({ extension, page, llama }) => {
    await page.goto(llama.origin);
    await composer(page).waitFor();
    await turnOn(extension, page);
    for (const [turn, text] of TURNS.slice(0, 25).entries()) {
      await say(page, text.slice(0, 400));
      await settled(page, 2 * turn + 2);
    }
    expect(llama.sends().map(({ status }) => status)).toEqual(Array(25).fill(200));
    await expect(marker(page)).toContainText('Chat history summarized');
  });
});

test('the chat’s own server writes the summary', async ({ extension, page, llama }) => {
  await page.goto(await seedChat(page, llama.origin, longChat(8)));
  await composer(page).waitFor();
  await turnOn(extension, page, { ownServer: true });
  for (let turn = 1; !(await marker(page).count()); turn++) {
    await say(page, TURNS[turn].slice(0, 500));
    await settled(page, 8 + 2 * turn);
  }
  await say(page, 'Go on.');
  expect(llama.sends().filter(({ status }) => status !== 200)).toEqual([]);
  expect(llama.sends().some(({ body }) => body.includes('"max_tokens"'))).toBe(true);
  expect(openingOf(llama.sends().at(-1))).toContain(TINY_REPLY);
});

test('SillyTavern sends the summary in place of the turns that it would drop', async ({ extension, page, llama }) => {
  const tavern = await startSillyTavern(llama.origin);
  try {
    const [, ...rest] = longChat(120);
    await openTavernChat(page, tavern.origin, 'long', [{ role: 'user', content: RULE }, ...rest]);
    await turnOn(extension, page);
    await expect(marker(page)).toContainText('Chat history summarized');
    expect(await reading(page)).toMatchObject({ messages: 120, window: 4095, coverage: 'complete' });
    for (const [turn, text] of TURNS.slice(1, 16).entries()) {
      await page.locator('#send_textarea').fill(text);
      await page.locator('#send_but').click();
      await expect(page.locator('#chat .mes').last()).toContainText(TINY_REPLY);
      await expect(page.locator('#send_but')).toBeVisible();
      await settled(page, 122 + 2 * turn);
    }
    const sends = llama.sends();
    expect(sends.map(({ status, body }) => [status, body.includes(RULE)])).toEqual(Array(15).fill([200, true]));
    expect(sends.at(-1).body).toContain('Seraphina');
  } finally {
    await tavern.stop();
  }
});

test('Ollama reads the whole of a shortened request in its own format', async () => {
  const ollama = await startOllama();
  const messages = longChat(61);
  const original = JSON.stringify({
    model: MODEL,
    messages,
    stream: false,
    truncate: false,
    options: { num_ctx: WINDOW },
  });
  const plan = {
    marks: messages.map(({ content }) => markOf(content)),
    window: 32_768,
    rate: 1,
    pins: [PIN],
    trims: false,
  };
  const post = async (body) => (await fetch(`${ollama.origin}/api/chat`, { method: 'POST', body })).status;
  try {
    expect(await post(original)).toBe(400);
    for (const stages of [[], [{ turns: 56, summarized: 56, text: PIN }]]) {
      const { body } = rewrite(readRequest(original), { ...plan, stages });
      expect([await post(body), body.includes(PIN)]).toEqual([200, true]);
    }
  } finally {
    await ollama.stop();
  }
});
