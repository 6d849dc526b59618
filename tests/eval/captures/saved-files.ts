import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { SANDBOX_FLAGS } from '../../../scripts/find-browser';
import { testChromium } from '../../../scripts/test-browsers';
import { pageLibrary } from '../../page/library';

interface SavedFile {
  name: string;
  site: string;
  body: string;
}

/** `open` shows a saved page with the page library in it. Some name outside hosts, so the network is off. */
export async function withSavedFiles<Result>(
  shared: string,
  use: (files: SavedFile[], open: (html: string) => Promise<Page>) => Promise<Result>,
): Promise<Result> {
  const folder = join(shared, 'captures');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll('\\', '/'))
    .filter((name) => /\.(html|json|txt)$/.test(name))
    .sort()
    .map((name) => ({ name, site: name.split('/')[0], body: readFileSync(join(folder, name), 'utf8') }));
  const library = pageLibrary();
  const args = [...SANDBOX_FLAGS, '--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server'];
  const browser = await chromium.launch({ executablePath: testChromium(), args });
  try {
    const page = await browser.newPage({ offline: true });
    return await use(files, async (html) => {
      await page.setContent(html, { waitUntil: 'domcontentloaded' });
      await page.evaluate(library);
      return page;
    });
  } finally {
    await browser.close();
  }
}
