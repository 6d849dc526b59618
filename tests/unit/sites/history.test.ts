import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HistoryError } from '../../../lib/sites/background-contract';
import { EXCHANGES, gpt, gptTree, onTheWire } from './samples';
import { CHAT, loadBackground, lookupOf, partsOf, readAll, said, serve } from './support';

const DEEP = 'deeply nested';
const ODD = [
  null,
  0,
  -1,
  1e308,
  '',
  '1',
  '3',
  '4',
  'c',
  'root',
  '__proto__',
  'constructor',
  true,
  [],
  {},
  [[]],
  [null],
  '\ud800',
  DEEP,
];

function placesIn(value, path = []) {
  const below = value && typeof value === 'object' ? Object.keys(value) : [];
  return [path, ...below.flatMap((key) => placesIn(value[key], [...path, key]))];
}

/** Ids among the odd values make cycles, repeats and holes. */
function mutations(bodies) {
  const places = placesIn(bodies).filter((path) => path.length);
  const edit = fc.tuple(fc.constantFrom(...places), fc.constantFrom(undefined, ...ODD));
  return fc.array(edit, { minLength: 1, maxLength: 5 }).map((edits) => {
    const copy = structuredClone(bodies);
    for (const [path, value] of edits) {
      const holder = path.slice(0, -1).reduce((node, key) => node?.[key], copy);
      if (holder && typeof holder === 'object') holder[path.at(-1)] = structuredClone(value);
    }
    return copy;
  });
}

async function expectSoundOrRefused(id, bodies) {
  const nested = '['.repeat(20_000) + ']'.repeat(20_000);
  const wire = onTheWire(id, bodies).map((body) =>
    (typeof body === 'string' ? body : (JSON.stringify(body) ?? '')).replace(/\\?"deeply nested\\?"/g, nested),
  );
  const chat = await readAll(await loadBackground(id), serve(wire)).catch((error) => error);
  if (chat instanceof HistoryError) return;
  if (chat instanceof Error) throw chat;
  expect(chat.messages.length).toBeGreaterThan(0);
  for (const { id, parts } of chat.messages) {
    expect(id).toBeTypeOf('string');
    for (const part of parts) expect(part.text ?? '').toBeTypeOf('string');
  }
}

describe.each(Object.keys(EXCHANGES))('%s', (id) => {
  const bodies = onTheWire(id, EXCHANGES[id]);

  test('reads the selected branch, in order, with each message once', async () => {
    const context = serve(bodies);
    const chat = await readAll(await loadBackground(id), context);
    expect(said(chat)).toEqual(['Q1', 'A1', 'Q2', 'A2']);
    expect(chat.reachesStart).toBe(true);
    expect(partsOf(chat, 'unknown')).toEqual([]);
    expect(context.requests).toHaveLength(bodies.length);
  });

  test.each(['', '{}', '[]', 'null', '<!doctype html><title>Just a moment</title>'])(
    '%j is not an empty chat',
    async (body) => {
      await expect(readAll(await loadBackground(id), serve([body]))).rejects.toMatchObject({ fault: 'unreadable' });
    },
  );

  test('stops at the first 429', async () => {
    const context = serve([429, ...bodies]);
    await expect(readAll(await loadBackground(id), context)).rejects.toMatchObject({ status: 429 });
    expect(context.requests).toHaveLength(1);
  });

  test('a site that repeats its first page is not asked for ever', async () => {
    const context = serve(Array(50).fill(bodies[0]));
    await readAll(await loadBackground(id), context).catch((error) => expect(error).toBeInstanceOf(HistoryError));
    expect(context.requests.length).toBeLessThan(3);
  });

  test('any damage gives sound messages or a refusal', async () => {
    await fc.assert(
      fc.property(mutations(EXCHANGES[id]), (damaged) => expectSoundOrRefused(id, damaged)),
      { seed: 8, numRuns: 300 },
    );
  });
});

test('any damage to a whole ChatGPT tree gives sound messages or a refusal', async () => {
  const tree = gptTree([
    gpt('1', 'user', 'Q'),
    gpt('3', 'assistant', '{}', { recipient: 'canmore.update_textdoc' }),
    gpt('4', 'assistant', 'A'),
  ]);
  await fc.assert(
    fc.property(mutations([tree]), (damaged) => expectSoundOrRefused('chatgpt', damaged)),
    { seed: 8, numRuns: 300 },
  );
});

test.each(['chatgpt', 'gemini', 'qwen', 'kimi'])('%s asks for an older page only when it is wanted', async (id) => {
  const context = serve(onTheWire(id, EXCHANGES[id]));
  const { value } = await (await loadBackground(id)).history(CHAT, context).next();
  expect([said(value), value.reachesStart, context.requests.length]).toEqual([['Q2', 'A2'], false, 1]);
});

test.each(['chatgpt', 'claude', 'gemini', 'deepseek'])('%s refuses the history of another chat', async (id) => {
  const read = readAll(await loadBackground(id), serve(onTheWire(id, EXCHANGES[id])), 'another');
  await expect(read).rejects.toMatchObject({ fault: 'unreadable' });
});

test('DeepSeek reports its running total, without zeros, falls or other branches', async () => {
  const { messages } = await readAll(await loadBackground('deepseek'), serve(EXCHANGES.deepseek));
  expect(messages.map(({ usage }) => usage?.total)).toEqual([38, 40, undefined, undefined]);
});

test('DeepSeek refuses a failure that comes with status 200', async () => {
  const read = readAll(await loadBackground('deepseek'), serve([{ ...EXCHANGES.deepseek[0], code: 40003 }]));
  await expect(read).rejects.toMatchObject({ fault: 'unreadable' });
});

test('Grok follows the branch that the address names', async () => {
  const context = serve(EXCHANGES.grok, {
    url: 'https://grok.com/c/1?rid=x',
    lookup: lookupOf({ true: { title: 'Plans' } }),
  });
  const chat = await readAll(await loadBackground('grok'), context);
  expect([said(chat).at(-1), chat.title]).toEqual(['other', 'Plans']);
});

test('Grok does not claim the start of a chat whose outline has a hole', async () => {
  const [{ responseNodes }, responses] = EXCHANGES.grok;
  const chat = await readAll(
    await loadBackground('grok'),
    serve([{ responseNodes: responseNodes.toSpliced(1, 1) }, responses]),
  );
  expect([said(chat), chat.reachesStart]).toEqual([['Q2', 'A2'], false]);
});

test('Mistral sends its cursor back as it came', async () => {
  const context = serve(EXCHANGES.mistral);
  await readAll(await loadBackground('mistral'), context);
  expect(decodeURIComponent(context.requests[1].path)).toContain('"cursor":7}');
});

test('Copilot reads the store that a page embeds', async () => {
  const data = JSON.stringify(JSON.stringify({ loaderData: { 'chat-history': EXCHANGES.copilot[0] } }));
  const page = `<script>window.__staticRouterHydrationData = JSON.parse(${data});</script><p class="x">`;
  expect(said(await readAll(await loadBackground('copilot'), serve([page])))).toEqual(['Q1', 'A1', 'Q2', 'A2']);
});
