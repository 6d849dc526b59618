import { REPLY } from '../replicas/self-hosted/llama-server';
import { expect, handOff, longChat, meter, reading, ring } from './fixtures';
import { chatOf, filler, test, tokens } from './in-place';
import {
  composer,
  DRAIN,
  expand,
  hint,
  marker,
  PIN,
  pin,
  RULE,
  say,
  storedRows,
  summarized,
  TRIGGER,
} from './llama-page';

test('at the trigger the ring falls, and later requests begin alike', async ({ page, llama, open }) => {
  const messages = [{ role: 'system', content: 'Be brief.' }, ...chatOf(22)];
  await open(messages);
  await pin(page, PIN);
  await say(page, 'A short one.');
  expect(llama.sends[0].messages).toHaveLength(24);
  await expect(marker(page)).toHaveCount(0);

  await say(page, filler(99, 40));
  expect(llama.sends[1].tokens).toBeGreaterThan(TRIGGER);
  await summarized(page);
  await expect(hint(page)).toContainText(/\d+ older messages were just summarized/);
  await expect.poll(() => tokens(page)).toBeLessThan(DRAIN);

  await say(page, 'One.');
  await say(page, 'Two.');
  const [first, second] = llama.sends.slice(2);
  expect(first.tokens).toBeLessThan(DRAIN);
  expect(first.messages[0]).toEqual(messages[0]);
  expect(first.messages[1].content).toContain(RULE);
  expect(first.messages[1].content).toContain(PIN);
  expect(second.messages.slice(0, -2)).toEqual(first.messages);
  await expect(hint(page)).toHaveCount(0);
  // The server's own count, less the system prompt.
  await expect.poll(async () => Math.abs((await tokens(page)) - second.tokens)).toBeLessThan(10);
  await ring(page).click();
  await expect(meter(page).getByRole('dialog')).toContainText(/cache/i);

  const said = ['A short one.', filler(99, 40), 'One.', 'Two.'].flatMap((text) => [text, REPLY]);
  const stored = (await storedRows(page)).map(({ content }) => content);
  expect(stored.sort()).toEqual(['', ...messages.map(({ content }) => content), ...said].sort());
});

test('a send that overtakes a reload, with the worker stopped, gets the same summary', async ({
  extension,
  page,
  llama,
  open,
}) => {
  await open(chatOf(60));
  await summarized(page);
  await say(page, 'One.');
  await page.evaluate(() => sessionStorage.setItem('sendOnLoad', 'Two.'));
  await extension.killWorker();
  await page.reload();
  await expect.poll(() => llama.sends.length).toBe(2);
  expect(llama.sends[1].messages.slice(0, -2)).toEqual(llama.sends[0].messages);
  await summarized(page);

  await expect.poll(() => reading(page)).toMatchObject({ messages: 64 });
  await extension.killWorker();
  expect(await say(page, 'Three.')).toBe(200);
  expect(llama.sends[2].messages.slice(0, -2)).toEqual(llama.sends[1].messages);
});

test('attachments and tool calls are matched, and a call stays with its result', async ({ page, llama, open }) => {
  const call = (id) => [
    { role: 'user', content: '', extra: [{ type: 'TEXT', name: 'rows.txt', content: filler(1) }] },
    {
      role: 'assistant',
      content: '',
      toolCalls: JSON.stringify([{ id, function: { name: 'read', arguments: '{}' } }]),
    },
    { role: 'tool', content: filler(2), toolCallId: id },
    { role: 'assistant', content: filler(3) },
  ];
  await open([...chatOf(2), ...Array.from({ length: 14 }, (_, index) => call(`call-${index}`)).flat()]);
  await summarized(page);
  await say(page, 'Go on.');
  const { messages, tokens } = llama.sends[0];
  expect(tokens).toBeLessThan(DRAIN);
  expect(messages[0].content[0].text).toContain(RULE);
  expect(messages.flatMap((message) => message.tool_calls?.[0].id ?? [])).toEqual(['call-13']);
  expect(messages.flatMap((message) => message.tool_call_id ?? [])).toEqual(['call-13']);
});

test('requests for titles and for other conversations pass untouched', async ({ page, llama, open }) => {
  await open(chatOf(60));
  await summarized(page);
  const bodies = [[{ role: 'user', content: `Give this chat a title: ${RULE}` }], longChat(60)].map((messages) =>
    JSON.stringify({ messages }, null, 1),
  );
  for (const body of bodies)
    await page.evaluate((body) => fetch('./v1/chat/completions', { method: 'POST', body }).then(() => {}), body);
  expect(llama.sends.map(({ body }) => body)).toEqual(bodies);
});

test('a pin that is added after a compaction is in the next request', async ({ page, llama, open }) => {
  await open(chatOf(60));
  await expand(page);
  await pin(page, PIN);
  await expect(marker(page)).toContainText(PIN);
  await say(page, 'Go on.');
  expect(llama.sends[0].messages[0].content).toContain(PIN);
});

test('a handoff carries the whole chat, not only what is sent', async ({ page, open }) => {
  await open(chatOf(60));
  await summarized(page);
  await expect(composer(await handOff(page))).toHaveValue(new RegExp(RULE));
});
