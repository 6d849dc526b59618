import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { Replicas } from '../replicas/kit/server';
import type { Site } from '../replicas/kit/site';
import { type Browser, BUILD, type LaunchOptions, launch } from './launch';

export { exchange, longChat, prose } from '../replicas/kit/long-chat';
export * from './chat-page';
export { expect };

interface TestFixtures {
  /** Set with `test.use({ ownBrowser: {} })` for a browser that no other test has used, as it is after installation. */
  ownBrowser: LaunchOptions | undefined;
  replicas: Replicas;
  extension: Browser;
  chatgpt: Site;
  claude: Site;
  gemini: Site;
}

interface WorkerFixtures {
  server: Replicas;
  shared: { browser?: Browser };
}

/** Waits out the tab that installation opens, which would otherwise appear in the middle of a test. */
async function installed(replicas: Replicas, options: LaunchOptions = {}): Promise<Browser> {
  const browser = await launch(replicas, options);
  const { extension = BUILD, profile } = options;
  if (extension && !profile && existsSync(join(extension, 'welcome.html'))) {
    await expect.poll(() => browser.context.pages().some((page) => page.url().includes('welcome.html'))).toBe(true);
  }
  return browser;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await Replicas.start();
      await use(server);
      server.close();
    },
    { scope: 'worker' },
  ],
  shared: [
    async ({ server: _ }, use) => {
      const shared: WorkerFixtures['shared'] = {};
      await use(shared);
      await shared.browser?.close();
    },
    { scope: 'worker' },
  ],
  ownBrowser: [undefined, { option: true }],
  replicas: async ({ server }, use) => {
    server.reset();
    await use(server);
  },
  extension: async ({ replicas, shared, ownBrowser }, use) => {
    if (ownBrowser) {
      const browser = await installed(replicas, ownBrowser);
      await use(browser);
      return browser.close();
    }
    if (!shared.browser) {
      shared.browser = await installed(replicas);
      await shared.browser.reset();
    }
    await use(shared.browser);
    if (!shared.browser.spoiled) return shared.browser.reset();
    await shared.browser.close();
    shared.browser = undefined;
  },
  context: ({ extension }, use) => use(extension.context),
  page: async ({ context }, use) => use(await context.newPage()),
  chatgpt: async ({ replicas }, use) => use(await replicas.site('chatgpt')),
  claude: async ({ replicas }, use) => use(await replicas.site('claude')),
  gemini: async ({ replicas }, use) => use(await replicas.site('gemini')),
});
