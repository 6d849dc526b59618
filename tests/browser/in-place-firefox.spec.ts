import { startLlama } from '../replicas/self-hosted/llama-server';
import { openExtensionPage, test } from './firefox';
import { expect, longChat } from './fixtures';

test('Firefox: requests are shortened in the open tab and after a reload, and on no other port', async ({
  firefox,
}) => {
  const servers = [await startLlama(), await startLlama()];
  const [other, page] = [await firefox.newPage(), await firefox.newPage()];
  const load = async (tab, action) => {
    await action;
    await tab.waitForFunction(() => window.app);
  };
  const send = (tab, text) => tab.evaluate((text) => app.send(text), text);
  await load(other, other.goto(servers[1].origin));
  await load(page, page.goto(servers[0].origin));

  // A test cannot press the toolbar button, so the host is granted beforehand, on a click as Firefox demands.
  const options = await openExtensionPage(firefox, 'options.html');
  await options.evaluate(() =>
    addEventListener('click', () => browser.permissions.request({ origins: ['http://127.0.0.1/*'] })),
  );
  await options.locator('h1').click();
  await options.waitForFunction(() => browser.permissions.contains({ origins: ['http://127.0.0.1/*'] }));
  await page.bringToFront();
  const popup = await openExtensionPage(firefox, 'popup.html');
  await popup.locator('button::-p-text(Turn on for this address)').click();
  await popup.waitForSelector('button::-p-text(Turn off for this address)');

  const texts = longChat(80).flatMap(({ role, content }) => (role === 'assistant' ? content.slice(0, 900) : []));
  await page.bringToFront();
  for (const text of texts) await send(page, text);
  await page.waitForSelector('respool-marker >>> ::-p-text(Chat history summarized)');
  await load(page, page.reload());
  await send(page, 'Go on.');
  expect(servers[0].sends.map(({ status }) => status)).toEqual(Array(41).fill(200));
  expect(servers[0].sends.at(-1).messages[0].content).toContain('Respool');

  await load(other, other.reload());
  for (const text of texts) await send(other, text);
  expect(servers[1].sends.at(-1).status).toBe(400);
  expect(await other.$('respool-meter')).toBeNull();
  await Promise.all(servers.map((server) => server.close()));
});
