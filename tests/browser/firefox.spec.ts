import { execFileSync } from 'node:child_process';
import { llamaServer } from '../fakes/openai-format';
import { startFake } from '../fakes/server';
import { FIREFOX_BUILD, openExtensionPage, test } from './firefox';
import { expect, longChat } from './fixtures';

const reading = (page) => page.evaluate(() => ({ ...document.querySelector('respool-meter')?.dataset }));
const draft = (page) => page.evaluate(() => window.replica?.draft()).catch(() => undefined);
const textOf = (page) => page.evaluate(() => document.body.textContent);

/** Polls, since Puppeteer's own waiting does not see changes inside a shadow root. */
function inMeter(page, text) {
  const find = (text) =>
    [...document.querySelector('respool-meter').shadowRoot.querySelectorAll('button')].find(
      (button) => button.textContent === text && !button.disabled,
    );
  return page.waitForFunction(find, { polling: 100 }, text);
}

async function openChat(firefox, chat) {
  const page = await firefox.newPage();
  await page.goto(chat.url);
  await expect.poll(() => reading(page)).toMatchObject({ coverage: 'complete' });
  return page;
}

/** The text of every composer that holds any. */
async function drafts(firefox) {
  return (await Promise.all((await firefox.pages()).map(draft))).filter(Boolean);
}

test('the Firefox build passes web-ext lint', () => {
  const lint = [
    'node_modules/web-ext/bin/web-ext.js',
    'lint',
    '--no-config-discovery',
    '-o',
    'json',
    '-s',
    FIREFOX_BUILD,
  ];
  const report = execFileSync(process.execPath, lint, { env: { ...process.env, NO_UPDATE_NOTIFIER: '1' } });
  expect(JSON.parse(String(report)).errors).toEqual([]);
});

for (const id of ['chatgpt', 'claude', 'gemini']) {
  test(`Firefox: the ring and the handoff on ${id}`, async ({ firefox, replicas }) => {
    const site = await replicas.site(id);
    const last = 'def keep():\n    return "<b>this</b> *exactly*"\n\nThat is all.';
    const page = await openChat(
      firefox,
      site.seed([...longChat(118), { role: 'user', content: last }, { role: 'assistant', content: 'Noted.' }]),
    );
    expect(await reading(page)).toMatchObject({ messages: '120' });
    await page.locator('respool-meter >>> .ring').click();
    await (await inMeter(page, 'Summarize and start fresh chat')).click();
    await expect.poll(() => drafts(firefox)).toEqual([expect.stringContaining(last)]);
    expect(site.sent).toEqual([]);
  });
}

test('Firefox: the fresh chat opens in the same container', async ({ firefox, claude }) => {
  const ours = await openExtensionPage(firefox, 'options.html');
  const container = 'firefox-container-2';
  const tab = { url: claude.seed(longChat(20)).url, cookieStoreId: container };
  const { id } = await ours.evaluate((tab) => browser.tabs.create(tab), tab);
  const start = (input) => browser.runtime.sendMessage({ service: 'tab-handoff', method: 'start', input });
  await expect.poll(() => ours.evaluate(start, id)).toHaveProperty('value');
  const stores = () =>
    ours.evaluate(async () =>
      (await browser.tabs.query({ url: 'https://claude.ai/*' })).map((tab) => tab.cookieStoreId),
    );
  await expect.poll(stores).toEqual([container, container]);
});

test('Firefox: the popup shows the usage, and a setting reaches the tab', async ({ firefox, claude }) => {
  const page = await openChat(firefox, claude.seed(longChat(60)));
  const popup = await openExtensionPage(firefox, 'popup.html');
  await expect.poll(() => textOf(popup)).toMatch(/K tokens \(\d+%\)/);
  await popup.locator('::-p-aria(Trigger \\(tokens, or “off”\\)[role="textbox"])').fill('2k');
  await popup.keyboard.press('Enter');
  await page.bringToFront();
  await inMeter(page, 'Start fresh chat');
  await expect.poll(() => textOf(popup)).toContain('In this tab: 2.0K, the token limit.');
});

test('Firefox: a model’s summary goes into the note', async ({ firefox, claude }) => {
  const server = await startFake(llamaServer, { window: 32_000 });
  try {
    const options = await openExtensionPage(firefox, 'options.html');
    await options.locator('select:has(option[value="custom"])').fill('custom');
    await options.locator('input[placeholder="localhost:8080"]').fill(server.address);
    await options.locator('button::-p-text(Test and use)').click();
    await expect.poll(() => textOf(options)).toContain('It works.');

    const page = await openChat(firefox, claude.seed(longChat(60)));
    await page.locator('respool-meter >>> .ring').click();
    await (await inMeter(page, 'Summarize now')).click();
    await expect
      .poll(() => page.$eval('respool-meter >>> .popover', (popover) => popover.textContent))
      .toContain('Done.');
    await (await inMeter(page, 'Summarize and start fresh chat')).click();
    await expect.poll(() => drafts(firefox)).toEqual([expect.stringContaining('Written by the fake model.')]);
  } finally {
    await server.close();
  }
});

test('Firefox: the library finds a chat that was opened', async ({ firefox, claude }) => {
  await openChat(
    firefox,
    claude.seed([
      { role: 'user', content: 'Where do puffins nest?' },
      { role: 'assistant', content: 'In burrows on sea cliffs.' },
    ]),
  );
  const library = await openExtensionPage(firefox, 'library.html');
  await library.locator('input[type="search"]').fill('BURROW');
  await expect.poll(() => textOf(library)).toContain('In burrows on sea cliffs.');
});

test('Firefox: an optional site starts working in its open tab once granted', async ({ firefox, replicas }) => {
  const page = await firefox.newPage();
  await page.goto((await replicas.site('deepseek')).seed(longChat(10)).url);
  const options = await openExtensionPage(firefox, 'options.html');
  await options.locator('label::-p-text(DeepSeek)').click();
  await page.bringToFront();
  await expect.poll(() => reading(page)).toMatchObject({ messages: '10', coverage: 'complete' });
});
