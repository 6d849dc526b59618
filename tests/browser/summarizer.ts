/** What a person does to set up and run a summarizer. */
import { expect, type Page } from '@playwright/test';
import { PROVIDERS } from '../../lib/summarizers/providers';
import { openai } from '../fakes/openai';
import { type Dialect, KEY, startFake } from '../fakes/server';
import type { Replicas } from '../replicas/kit/server';
import { arrived, counted, handOff, meter, reading, ring, send, visit } from './chat-page';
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

/** What the fakes answer. */
export const WRITTEN = 'Written by the fake model';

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
  await counted(page, chat.branch().length);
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
  return JSON.stringify((await Promise.all(tables.map((table) => extension.rows(table)))).flat());
}

/** A trigger at 6,000 tokens. A tenth of the room is under 20,000. */
export async function useFakeModel(extension, fakeApi, dialect = openai) {
  const fake = await fakeApi(dialect);
  const options = await (dialect.host
    ? chooseSummarizer(extension, 'openai')
    : chooseSummarizer(extension, 'custom', { address: fake.origin }));
  await setGlobally(extension, { triggerTokens: 6000 });
  fake.generations.length = 0;
  return { fake, options };
}

/** Sends a message, and waits until the background has dealt with the reply. */
export async function converse(page, site, text = 'Go on.') {
  const { messages } = await reading(page);
  site.nextReply(`This is reply ${messages}, which takes a moment to arrive.`, { chunk: 4, interval: 100 });
  await send(page, text);
  await expect.poll(() => reading(page)).toMatchObject({ messages: messages + 2 });
  // Nothing marks that a run was not started.
  await page.waitForTimeout(2500);
}

export async function noteOf(page) {
  await page.keyboard.press('Escape');
  const fresh = await handOff(page);
  return { fresh, text: await arrived(fresh) };
}
