/** What a person does in llama.cpp's web UI. It serves the real one and the replica alike. */
import { expect, type Locator, type Page } from '@playwright/test';
import { meter, ring } from './chat-page';
import type { Browser } from './launch';

export const RULE = 'Always write dates as DD.MM.YYYY in every answer.';
export const PIN = 'The staging database is called heron-7.';
export const WINDOW = 4096;
export const [TRIGGER, DRAIN] = [0.7 * WINDOW, 0.5 * WINDOW];

export const marker = (page: Page): Locator => page.locator('respool-marker');
export const hint = (page: Page): Locator => page.locator('respool-meter .hint');
export const composer = (page: Page): Locator => page.locator('main [data-slot="input-area"] textarea').last();
export const questions = (page: Page): Locator => page.locator('[aria-label="User message with actions"]');

export const summarized = (page: Page) => expect(marker(page)).toContainText('Chat history summarized');
export const expand = (page: Page) => marker(page).getByRole('button', { expanded: false }).click();

/** The popup, speaking for this tab. A test cannot press the toolbar button, so the host is granted beforehand. */
export async function popupFor(extension: Browser, page: Page): Promise<Page> {
  await extension.grant(`http://${new URL(page.url()).hostname}/*`);
  await page.bringToFront();
  return extension.open('popup.html');
}

export async function turnOn(extension: Browser, page: Page, { ownServer = false } = {}) {
  const popup = await popupFor(extension, page);
  await popup.getByRole('button', { name: 'Turn on for this address' }).click();
  await popup.getByRole('button', { name: 'Turn off for this address' }).waitFor();
  if (ownServer) {
    await popup.getByLabel('Summarize with this server’s model').click();
    const stored = () => popup.evaluate(async () => JSON.stringify(await chrome.storage.local.get('addedSites')));
    await expect.poll(stored).toContain('"ownServer":true');
  }
  await popup.close();
  await page.bringToFront();
}

/** Sends a message, and waits for the reply or the refusal. Returns the last status. */
export async function say(page: Page, text: string): Promise<number> {
  await composer(page).fill(text);
  const answered = page.waitForResponse((response) => response.request().postData()?.includes('"stream":true'));
  await composer(page).press('Enter');
  const response = await answered;
  await page.locator('main form svg.lucide-square').waitFor({ state: 'detached' });
  return response.status();
}

/** Stores a chat of `{role, content}`, with any further fields of a row, and returns its address. */
export async function seedChat(page: Page, origin: string, messages, id = 'seeded'): Promise<string> {
  await page.goto(origin);
  await composer(page).waitFor();
  await page.evaluate(
    async ([id, messages]) => {
      const opening = indexedDB.open('LlamaUi');
      await new Promise((opened) => opening.addEventListener('success', opened));
      const stores = opening.result.transaction(['conversations', 'messages'], 'readwrite');
      const rows = [{ type: 'root', role: 'system', content: '' }, ...messages];
      for (const [index, row] of rows.entries()) {
        const [parent, next] = [index ? `${id}-${index - 1}` : null, `${id}-${index + 1}`];
        const links = { id: `${id}-${index}`, convId: id, parent, children: rows[index + 1] ? [next] : [] };
        stores
          .objectStore('messages')
          .put({ type: 'text', toolCalls: '', timestamp: 1.7e12 + index, ...links, ...row });
      }
      stores
        .objectStore('conversations')
        .put({ id, name: id, lastModified: 1.7e12, currNode: `${id}-${messages.length}` });
      await new Promise((done) => stores.addEventListener('complete', done));
      opening.result.close();
    },
    [id, messages],
  );
  await page.goto('about:blank');
  return `${origin}/#/chat/${id}`;
}

/** Every message that the app has stored, in the order of writing. */
export function storedRows(page: Page) {
  return page.evaluate(async () => {
    const opening = indexedDB.open('LlamaUi');
    await new Promise((opened) => opening.addEventListener('success', opened));
    const reading = opening.result.transaction('messages').objectStore('messages').getAll();
    await new Promise((read) => reading.addEventListener('success', read));
    opening.result.close();
    return reading.result.sort((a, b) => a.timestamp - b.timestamp);
  });
}

/** Records how long each chat request spends between the app's `fetch` call and the browser's. */
export async function timeSends(page: Page): Promise<() => Promise<number[]>> {
  await page.evaluate(() => {
    const calls = [];
    const delays = [];
    const wrapped = window.fetch;
    window.fetch = (input, init) => {
      if (String(input).endsWith('chat/completions')) calls.push(performance.now());
      return wrapped(input, init);
    };
    new PerformanceObserver((list) => {
      for (const { name, startTime } of list.getEntries()) {
        if (name.endsWith('chat/completions') && calls.length) delays.push(startTime - calls.shift());
      }
    }).observe({ type: 'resource' });
    window.sendDelays = delays;
  });
  return () => page.evaluate(() => window.sendDelays);
}

export async function pin(page: Page, text: string) {
  await ring(page).click();
  await meter(page).getByText('Pins', { exact: true }).click();
  await meter(page).getByLabel('A line to pin').fill(text);
  await meter(page).getByRole('button', { name: 'Pin', exact: true }).click();
  await meter(page).getByText('Pins (1)').waitFor();
  await page.keyboard.press('Escape');
}
