import { startLlama } from '../replicas/self-hosted/llama-server';
import { expect, meter } from './fixtures';
import { chatOf, test } from './in-place';
import { marker, popupFor, say, seedChat, summarized, turnOn } from './llama-page';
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
