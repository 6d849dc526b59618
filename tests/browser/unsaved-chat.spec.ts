/** On AI Studio a chat has no id until it is saved, and only its page can be read. */
import { counted, exchange, expect, reading, switchTo, test, visit } from './fixtures';
import { turnOn } from './optional-site';
import { pinLine } from './review-page';

const UNSAVED = exchange('Plan the surprise party.', 'Friday suits everyone.');
const SAVED = [...exchange('What is a heron?', 'A bird.'), ...exchange('And an egret?', 'A white one.')];
const texts = (messages) => messages.map(({ content }) => content).sort();

async function storedUnder(extension, { id }) {
  const rows = (await extension.rows('messages')).filter(({ chat }) => chat.endsWith(`/${id}`));
  return rows.map(({ message }) => message.parts[0].text).sort();
}

/** Changes the address and leaves the page as it is: a save, or the start of a move to another chat. */
const setAddress = (page, url) => page.evaluate((url) => history.pushState(null, '', url), url);

/** Returns once the background has answered for the page as it is now. */
async function whenRead(extension) {
  await (await extension.worker()).evaluate(async () => {
    const [{ id }] = await chrome.tabs.query({ url: 'https://aistudio.google.com/*' });
    for (const method of ['view', 'meter']) await chrome.tabs.sendMessage(id, { service: 'page', method });
  });
}

async function showUnsaved(page, site) {
  const chat = site.seed(UNSAVED);
  await visit(page, site.url());
  await counted(page, 0);
  await page.evaluate((route) => {
    const shown = window.replica.go(route);
    history.replaceState(null, '', '/prompts/new_chat');
    return shown;
  }, chat.route);
  await expect.poll(() => reading(page)).toMatchObject({ messages: 2 });
  await pinLine(page, 'The party is a secret');
  return chat;
}

test('an unsaved chat that is saved is stored under its id, with its pin', async ({ page, extension, replicas }) => {
  const chat = await showUnsaved(page, await turnOn(extension, replicas, 'aistudio'));
  await setAddress(page, chat.url);
  await expect.poll(() => storedUnder(extension, chat)).toEqual(texts(UNSAVED));
  expect(await extension.rows('preferences')).toMatchObject([{ pins: ['The party is a secret'] }]);
});

test('a saved chat gets nothing of the unsaved one that was left', async ({ page, extension, replicas }) => {
  const site = await turnOn(extension, replicas, 'aistudio');
  const saved = site.seed(SAVED);
  await visit(page, saved);
  await expect.poll(() => storedUnder(extension, saved)).toEqual(texts(SAVED));
  await showUnsaved(page, site);
  await setAddress(page, saved.url);
  await whenRead(extension);
  await switchTo(page, saved);
  await counted(page, 4, 'partial');
  expect(await storedUnder(extension, saved)).toEqual(texts(SAVED));
  expect(await extension.rows('preferences')).toEqual([]);
});

test('a chat that was left is not stored under the next when only its count changes', async ({
  page,
  extension,
  replicas,
}) => {
  const site = await turnOn(extension, replicas, 'aistudio');
  const [left, next] = [site.seed(UNSAVED), site.seed(SAVED)];
  await visit(page, left);
  await expect.poll(() => storedUnder(extension, left)).toEqual(texts(UNSAVED));
  await setAddress(page, next.url);
  await page.locator('.v3-token-count-value').evaluate((count) => count.replaceChildren('0 tokens'));
  await whenRead(extension);
  await switchTo(page, next);
  await expect.poll(() => storedUnder(extension, next)).toEqual(texts(SAVED));
});
