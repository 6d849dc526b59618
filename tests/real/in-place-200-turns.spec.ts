import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect } from '../browser/fixtures';
import { composer, DRAIN, PIN, pin, RULE, say, storedRows, timeSends, turnOn } from '../browser/llama-page';
import { openingOf, promptOf, settled, TURNS, test, timingsOf } from './chat';
import { TINY_REPLY } from './tiny-model';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1].toFixed(1);

test('without Respool, the chat overflows', async ({ page, llama }) => {
  // The app ignores a send until it has the server's properties.
  await page.goto(llama.origin, { waitUntil: 'networkidle' });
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
  const carried = (send) => promptOf(send) - countTokens(JSON.parse(send.body).messages.at(-1).content);
  expect(Math.max(...compacted.map(carried))).toBeLessThanOrEqual(DRAIN);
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
