import { REPLY } from '../replicas/self-hosted/llama-server';
import { expect, reading } from './fixtures';
import { chatOf, filler, test } from './in-place';
import { hint, marker, PIN, pin, say, storedRows, summarized } from './llama-page';
import { setGlobally } from './summarizer';

test('a send that jumps past the window hides the older half, keeps the pins and says so', async ({
  page,
  llama,
  open,
}) => {
  await open(chatOf(20));
  await pin(page, PIN);
  await say(page, 'A short one.');
  await expect.poll(() => reading(page)).toMatchObject({ messages: 22 });
  const release = llama.hold('reply');
  const answered = say(page, filler(99, 150));
  await expect(marker(page)).toContainText('Oldest messages hidden 12 messages');
  await expect(hint(page)).toContainText('12 older messages are hidden');
  release();
  expect(await answered).toBe(200);
  expect(llama.sends[1].messages).toHaveLength(11);
  expect(llama.sends[1].messages[0].content).toContain(PIN);
  await summarized(page);
  await expect(hint(page)).toContainText('The last reply was written without 12 of them');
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
