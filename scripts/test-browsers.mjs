import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { getInstalledBrowsers } from '@puppeteer/browsers';
import { chosenBrowser, installedBrowsers } from './find-browser.mjs';

export const DOWNLOADS = join(import.meta.dirname, '../.cache/browsers');

/** Tests need Chromium itself: branded builds ignore `--load-extension`. */
export function testChromium() {
  const installed = installedBrowsers('chromium').filter((path) => /chromium/i.test(path));
  return chosenBrowser('RESPOOL_CHROMIUM') ?? [...installed, chromium.executablePath()].find(existsSync);
}

export async function testFirefox() {
  const downloaded = (await getInstalledBrowsers({ cacheDir: DOWNLOADS })).map((browser) => browser.executablePath);
  return chosenBrowser('RESPOOL_FIREFOX') ?? [...installedBrowsers('firefox'), ...downloaded][0];
}
