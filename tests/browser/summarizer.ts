/** What a person does to set up and run a summarizer. */
import { expect, type Page } from '@playwright/test';
import { PROVIDERS } from '../../lib/summarizers/providers';
import { type Dialect, KEY, startFake } from '../fakes/server';
import type { Replicas } from '../replicas/kit/server';
import { meter, reading, ring, visit } from './chat-page';
import { test as base } from './fixtures';
import type { Browser } from './launch';

/** Answers for a hosted API's real name. */
function mountAt(replicas: Replicas, host: string, origin: string) {
  replicas.mount(host, async (request) => {
    const { pathname, search } = new URL(request.url);
    const headers = [...request.headers].filter(([name]) => name !== 'host' && name !== 'connection');
    const { method, signal } = request;
    const answer = await fetch(origin + pathname + search, {
      method,
      headers,
      signal,
      body: (await request.text()) || undefined,
    });
    const passed = [...answer.headers].filter(([name]) => /^(content-type|retry-after)/.test(name));
    return new Response(answer.body, { status: answer.status, headers: passed });
  });
}

export const test = base.extend<{ fakeApi: (dialect: Dialect, options?) => ReturnType<typeof startFake> }>({
  fakeApi: async ({ replicas }, use) => {
    const started = [];
    await use(async (dialect, options) => {
      const fake = await startFake(dialect, options);
      if (dialect.host) mountAt(replicas, dialect.host, fake.origin);
      started.push(fake);
      return fake;
    });
    await Promise.all(started.map((fake) => fake.close()));
  },
});

export const card = (options: Page) => options.getByRole('region', { name: 'Summarizer' });
export const verdict = (options: Page) => card(options).getByRole('status').first();
export const press = (options: Page, name: string) => card(options).getByRole('button', { name, exact: true }).click();

/** Opens the settings and fills the form. The browser's prompt for the host is agreed to beforehand. */
export async function fillForm(extension: Browser, provider: string, { address = '', key = KEY } = {}) {
  const { protocol, hostname } = new URL(address ? 'http://127.0.0.1' : PROVIDERS[provider].address);
  await extension.allowPrompt(`${protocol}//${hostname}/*`);
  const options = await extension.open('options.html');
  await card(options).getByLabel('Provider').selectOption(provider);
  if (address) await card(options).getByLabel('Address').fill(address);
  else await card(options).getByLabel('API key').fill(key);
  return options;
}

export async function chooseSummarizer(extension: Browser, provider: string, form = {}) {
  const options = await fillForm(extension, provider, form);
  await press(options, 'Test and use');
  await expect(verdict(options)).toContainText('It works');
  return options;
}

export async function setGlobally(extension: Browser, global: object) {
  await (await extension.worker()).evaluate((global) => chrome.storage.local.set({ settings: { global } }), global);
}

export async function openChat(page: Page, chat) {
  await page.bringToFront();
  await visit(page, chat);
  await expect.poll(() => reading(page)).toMatchObject({ messages: chat.branch().length, coverage: 'complete' });
}

export const section = (page: Page) => meter(page).getByRole('region', { name: 'Summarizer' });

export async function openSection(page: Page) {
  if (!(await meter(page).getByRole('dialog').isVisible())) await ring(page).click();
  await expect(section(page)).toBeVisible();
  return section(page);
}

export async function summarizeNow(page: Page) {
  await (await openSection(page)).getByRole('button', { name: 'Summarize now' }).click();
  return section(page).getByRole('status');
}

/** Every row of these tables, as JSON. */
export async function storedIn(extension: Browser, tables: string[]): Promise<string> {
  return (await extension.worker()).evaluate(async (tables) => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const db = await result(indexedDB.open('respool'));
    const rows = await Promise.all(tables.map((name) => result(db.transaction(name).objectStore(name).getAll())));
    db.close();
    return JSON.stringify(rows.flat());
  }, tables);
}
