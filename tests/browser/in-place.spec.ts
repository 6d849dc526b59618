import { REPLY, SERVER_SUMMARY, startLlama } from '../replicas/self-hosted/llama-server';
import { test as base, expect, handOff, longChat, meter, reading, ring } from './fixtures';
import { composer, hint, marker, pin, popupFor, say, seedChat, storedRows, turnOn } from './llama-page';
import { setGlobally, storedIn, summarizeNow } from './summarizer';

const RULE = 'Always write dates as DD.MM.YYYY in every answer.';
const PIN = 'The staging database is called heron-7.';
const [TRIGGER, DRAIN] = [0.7 * 4096, 0.5 * 4096];

const filler = (index: number, sentences = 8) =>
  `Point ${index}: the exporter reads each ledger row and writes a line. `.repeat(sentences).trim();
/** About 115 tokens a message. */
const chatOf = (count: number) =>
  Array.from({ length: count }, (_, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    content: index ? filler(index) : RULE,
  }));

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  llama: async ({}, use) => {
    const llama = await startLlama();
    await use(llama);
    await llama.close();
  },
  /** Opens a chat, and turns Respool on in that tab. */
  open: ({ extension, page, llama }, use) =>
    use(async (messages, options?) => {
      await page.goto(await seedChat(page, llama.origin, messages));
      await turnOn(extension, page, options);
      await expect.poll(() => reading(page)).toMatchObject({ coverage: 'complete', window: llama.window });
    }),
});

const summarized = (page) => expect(marker(page)).toContainText('Chat history summarized');
const expand = (page) => marker(page).getByRole('button', { expanded: false }).click();
const tokens = async (page) => (await reading(page)).tokens;

test('the popup turns it on in the open tab, for that port alone, and off again', async ({
  extension,
  page,
  context,
  llama,
}) => {
  const other = await startLlama();
  const neighbour = await context.newPage();
  await neighbour.goto(await seedChat(neighbour, other.origin, chatOf(60)));
  await page.goto(await seedChat(page, llama.origin, chatOf(60)));
  const popup = await popupFor(extension, page);
  await expect(popup.getByRole('region', { name: 'This address' })).toContainText('requests will be shortened');
  await popup.getByRole('button', { name: 'Turn on for this address' }).click();
  await page.bringToFront();
  await summarized(page);
  expect(await say(page, 'Go on.')).toBe(200);

  expect(await say(neighbour, 'Go on.')).toBe(400);
  await neighbour.reload();
  expect(await say(neighbour, 'Go on.')).toBe(400);
  expect(await neighbour.evaluate(() => String(fetch))).toContain('[native code]');
  await expect(meter(neighbour)).toHaveCount(0);
  await other.close();

  await popup.getByRole('button', { name: 'Turn off for this address' }).click();
  await expect(meter(page)).toHaveCount(0);
  await expect(marker(page)).toHaveCount(0);
  expect(await say(page, 'Go on.')).toBe(400);
  await expect
    .poll(() => popup.evaluate(() => chrome.permissions.contains({ origins: ['http://127.0.0.1/*'] })))
    .toBe(false);
});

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

test('a send that jumps past the window hides the older half, keeps the pins and says so', async ({
  page,
  llama,
  open,
}) => {
  await open(chatOf(20));
  await pin(page, PIN);
  await say(page, 'A short one.');
  await expect.poll(() => reading(page)).toMatchObject({ messages: 22 });
  const { promise, resolve } = withResolvers();
  llama.holdReply = promise;
  const answered = say(page, filler(99, 150));
  await expect(marker(page)).toContainText('Oldest messages hidden 12 messages');
  await expect(hint(page)).toContainText('12 older messages are hidden');
  resolve();
  expect(await answered).toBe(200);
  expect(llama.sends[1].messages).toHaveLength(11);
  expect(llama.sends[1].messages[0].content).toContain(PIN);
  await summarized(page);
  await expect(hint(page)).toContainText('The last reply was written without 12 of them');
});

test('Undo sends the full history, through a reload, until the user summarizes again', async ({
  page,
  llama,
  open,
}) => {
  await open(chatOf(28));
  await expand(page);
  await expect(marker(page)).toContainText(RULE);
  await expect(marker(page)).toContainText('saved');
  await expect(marker(page)).not.toContainText('will not fit');
  await marker(page).getByRole('button', { name: 'Undo' }).click();
  await expect(marker(page)).toHaveCount(0);
  await expect.poll(() => tokens(page)).toBeGreaterThan(TRIGGER);
  await page.reload();
  await expect(hint(page)).toContainText('The full history is sent');
  await say(page, 'One.');
  expect(llama.sends[0].messages).toHaveLength(29);

  await hint(page).getByRole('button', { name: 'Summarize again' }).click();
  await summarized(page);
  await say(page, 'Two.');
  expect(llama.sends[1].tokens).toBeLessThan(DRAIN);
});

test('Undo warns when the history will not fit, and still nothing overflows', async ({ page, llama, open }) => {
  await open(chatOf(60));
  await expand(page);
  await expect(marker(page)).toContainText('will not fit in the window of 4.1K');
  await marker(page).getByRole('button', { name: 'Undo' }).click();
  await expect(hint(page)).toContainText('will not fit');
  await say(page, 'One.');
  expect(llama.sends.map(({ status }) => status)).toEqual([200]);
  await expect(marker(page)).toContainText('Oldest messages hidden');
  await summarizeNow(page);
  await summarized(page);
});

test('an edit, a regeneration or a deletion inside the span plans again', async ({ page, llama, open }) => {
  await open(chatOf(60));
  await expand(page);
  const edited = 'Always write dates as YYYY-MM-DD in every answer.';
  await page.evaluate((text) => app.rewrite(0, `${text} Thanks.`), edited);
  await expect(marker(page)).toContainText(edited);
  await say(page, 'One.');
  expect(llama.sends[0].body).toContain(edited);
  expect(llama.sends[0].body).not.toContain(RULE);

  await page.evaluate(() => app.regenerate(41));
  expect(llama.sends[1]).toMatchObject({ status: 200 });
  expect(llama.sends[1].messages.at(-1).content).toBe(filler(40));
  expect(llama.sends[1].body).not.toMatch(/Point (4[1-9]|5\d)/);
  await summarized(page);

  await page.evaluate(() => app.deleteFrom(6));
  await expect(marker(page)).toHaveCount(0);
  await expect.poll(() => reading(page)).toMatchObject({ messages: 6 });
  await say(page, 'Two.');
  expect(llama.sends[2].messages).toHaveLength(7);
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

test('one message that is too large is explained, and the next goes through', async ({ page, open }) => {
  await open(chatOf(4));
  expect(await say(page, filler(9, 400))).toBe(400);
  await expect(hint(page)).toContainText(/Your last message has about \S+ tokens, too many for a window of 4.1K/);
  expect(await say(page, 'Never mind.')).toBe(200);
});

test('a window typed too large and a late trigger do not overflow', async ({ extension, page, llama, open }) => {
  await setGlobally(extension, {
    window: 200_000,
    triggerPercent: 100,
    drainPercent: 95,
    noteSize: 'full',
    keepRecent: 50,
  });
  await open(chatOf(30));
  for (let turn = 0; turn < 8; turn++) await say(page, filler(turn, 60));
  expect(llama.sends.map(({ status }) => status)).toEqual(Array(8).fill(200));
});

test('a refusal from a server that counts otherwise is mended before the app sees it', async ({
  page,
  llama,
  open,
}) => {
  await open(chatOf(20));
  llama.rate = 3;
  await page.evaluate(() => app.send('Go on.'));
  expect(llama.sends.map(({ status }) => status)).toEqual([400, 200]);
  expect((await storedRows(page)).at(-1).content).toBe(REPLY);
});

test('a fault in the content script lets the original request through', async ({ context, page, llama, open }) => {
  await open(chatOf(28));
  await summarized(page);
  const session = await context.newCDPSession(page);
  const worlds = [];
  session.on('Runtime.executionContextCreated', ({ context }) => worlds.push(context));
  await session.send('Runtime.enable');
  const { id } = worlds.find(({ origin }) => origin.startsWith('chrome-extension:'));
  await session.send('Runtime.evaluate', { contextId: id, expression: 'JSON.stringify = () => { throw new Error() }' });
  expect(await say(page, 'Go on.')).toBe(200);
  expect(llama.sends[0].messages).toEqual([...chatOf(28), { role: 'user', content: 'Go on.' }]);
});

test('a summary on the chat’s own server gives way to a send, and then takes its place', async ({
  page,
  llama,
  open,
}) => {
  await open(chatOf(22), { ownServer: true });
  const { promise, resolve } = withResolvers();
  llama.holdSummary = promise;
  await say(page, filler(99, 30));
  await expect(hint(page)).toContainText('are being summarized');
  await expect.poll(() => llama.summaries.length).toBe(1);
  await say(page, 'Meanwhile.');
  await expect.poll(() => llama.summaries[0].signal.aborted).toBe(true);
  resolve();
  await summarized(page);
  await say(page, 'Go on.');
  expect(llama.sends.at(-1).messages[0].content).toContain(SERVER_SUMMARY);
});

test('when the model’s summary fails, one from this device takes its place', async ({ page, llama, open }) => {
  await open(chatOf(22), { ownServer: true });
  llama.summary = '';
  await say(page, filler(99, 30));
  await summarized(page);
  await expect(hint(page)).toContainText('The model’s summary failed');
  await say(page, 'Go on.');
  expect(llama.sends.at(-1).messages[0].content).toContain(RULE);
});

test('a pin that is added after a compaction is in the next request', async ({ page, llama, open }) => {
  await open(chatOf(60));
  await expand(page);
  await pin(page, PIN);
  await expect(marker(page)).toContainText(PIN);
  await say(page, 'Go on.');
  expect(llama.sends[0].messages[0].content).toContain(PIN);
});

test('a chat in a private window is shortened, and leaves nothing on the disk', async ({
  extension,
  context,
  page,
  llama,
}) => {
  await page.goto(llama.origin);
  await turnOn(extension, page);
  const hidden = await openPrivately(extension, context);
  await hidden.goto(await seedChat(hidden, llama.origin, chatOf(60)));
  await summarized(hidden);
  expect(await say(hidden, 'Go on.')).toBe(200);
  await hidden.reload();
  await summarized(hidden);
  expect(await storedIn(extension, ['compactions', 'summaries', 'messages', 'chats', 'counts', 'jobs'])).toBe('[]');
  const local = await (await extension.worker()).evaluate(() => chrome.storage.local.get());
  expect(Object.keys(local)).toEqual(['addedSites']);
});

test('with transcripts off, the summary stays off the disk and still survives a reload', async ({
  extension,
  page,
  open,
}) => {
  await setGlobally(extension, { keepTranscripts: false });
  await open(chatOf(60));
  await summarized(page);
  await page.reload();
  await summarized(page);
  expect(await storedIn(extension, ['compactions', 'summaries', 'messages'])).toBe('[]');
});

test('a handoff carries the whole chat, not only what is sent', async ({ page, open }) => {
  await open(chatOf(60));
  await summarized(page);
  await expect(composer(await handOff(page))).toHaveValue(new RegExp(RULE));
});

async function openPrivately(extension, context) {
  const settings = await context.newPage();
  await settings.goto('chrome://extensions');
  const restarted = context.waitForEvent('serviceworker');
  await settings.evaluate(
    async (extensionId) => {
      await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true });
      await chrome.developerPrivate.updateExtensionConfiguration({ extensionId, incognitoAccess: true });
    },
    await extension.extensionId(),
  );
  const worker = await restarted;
  const opened = context.waitForEvent('page');
  await worker.evaluate(() => chrome.windows.create({ incognito: true, url: 'about:blank' }));
  return opened;
}

function withResolvers() {
  let resolve: (value?: unknown) => void;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
