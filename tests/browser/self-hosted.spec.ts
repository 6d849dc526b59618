import { CHAT_PATH, startLibreChat, startOpenWebUi } from '../replicas/self-hosted/other-apps';
import { html, serveApp } from '../replicas/self-hosted/serve';
import { expect, handOff, longChat, reading, test } from './fixtures';
import { popupFor, RULE } from './llama-page';

const MESSAGES = [{ role: 'user', content: RULE }, ...longChat(30).slice(1)];

for (const [name, start, expected, editor] of [
  ['Open WebUI', startOpenWebUi, { messages: 30, window: 16_384, coverage: 'complete' }, '#chat-input'],
  ['LibreChat', startLibreChat, { messages: 30, coverage: 'partial' }, 'textarea'],
] as const) {
  test(`${name} gets the ring and the handoff, marked as untested`, async ({ extension, page }) => {
    const app = await start(MESSAGES);
    await page.goto(app.origin + CHAT_PATH);
    const popup = await popupFor(extension, page);
    await expect(popup.getByText(`It is untested on the real ${name}.`)).toBeVisible();
    await popup.getByRole('button', { name: 'Turn on for this address' }).click();
    await page.bringToFront();
    await expect.poll(() => reading(page)).toMatchObject(expected);
    expect(await page.evaluate(() => String(fetch))).toContain('[native code]');
    const fresh = await handOff(page);
    await expect.poll(() => fresh.locator(editor).evaluate((box) => box.value ?? box.textContent)).toContain(RULE);
    await app.close();
  });
}

test('the popup offers nothing of the kind on any other page', async ({ extension, page }) => {
  const app = await serveApp(() => html('<textarea></textarea>'));
  await page.goto(app.origin);
  const popup = await popupFor(extension, page);
  await expect(popup.getByRole('region', { name: 'Thresholds' })).toBeVisible();
  await expect(popup.getByRole('region', { name: 'This address' })).toHaveCount(0);
  await app.close();
});
