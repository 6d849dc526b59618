import { startLlama } from '../replicas/self-hosted/llama-server';
import { expect, meter } from './fixtures';
import { chatOf, filler, test } from './in-place';
import { expand, marker, popupFor, RULE, say, seedChat, summarized, turnOn } from './llama-page';
import { setGlobally, storedIn } from './summarizer';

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

test('the popup follows the ring from the first reading on', async ({ extension, page, llama }) => {
  await page.goto(await seedChat(page, llama.origin, chatOf(60)));
  const popup = await popupFor(extension, page);
  await popup.getByRole('button', { name: 'Turn on for this address' }).click();
  await summarized(page);
  const percent = async () => Number(/\((\d+)%\)/.exec(await popup.locator('main').textContent())?.[1]);
  await expect.poll(percent).toBeLessThan(60);
  await expand(page);
  await marker(page).getByRole('button', { name: 'Undo' }).click();
  await expect.poll(percent).toBeGreaterThan(100);
});

test('a chat in a private window is shortened, and leaves nothing on the disk', async ({ extension, page, llama }) => {
  await extension.allowInPrivate();
  await page.goto(llama.origin);
  await turnOn(extension, page);
  const ours = await extension.open('manifest.json');
  const { tabs } = await ours.evaluate((url) => chrome.windows.create({ url, incognito: true }), llama.origin);
  const inTab = (func, ...args) =>
    ours
      .evaluate(
        `chrome.scripting.executeScript({ func: ${func}, ...${JSON.stringify({ target: { tabId: tabs[0].id }, world: 'MAIN', args })} })`,
      )
      .then(
        ([{ result }]) => result,
        () => undefined,
      );
  const counted = () => inTab(() => window.app && document.querySelector('respool-meter')?.dataset.messages);
  for (const [turn, text] of [RULE, ...[1, 2, 3, 4].map((index) => filler(index, 55))].entries()) {
    await expect.poll(counted).toBe(String(2 * turn));
    await inTab((text) => app.send(text), text);
  }
  await expect.poll(() => inTab(() => Boolean(document.querySelector('respool-marker')))).toBe(true);
  await inTab(() => app.send('Go on.'));
  expect(llama.sends.at(-1).messages[0].content).toMatch(new RegExp(`Respool.*${RULE}`, 's'));
  expect(await storedIn(extension, ['compactions', 'summaries', 'messages', 'chats', 'counts', 'jobs'])).toBe('[]');
  expect(Object.keys(await ours.evaluate(() => chrome.storage.local.get()))).toEqual(['addedSites']);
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
