import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { testFirefox } from '../../scripts/test-browsers';
import type { Replicas } from '../replicas/kit/server';
import { test as base, expect } from './fixtures';

export const FIREFOX_BUILD = join(import.meta.dirname, '../../.output/firefox-mv3');
const ADD_ON_ID = '{6b1f3c52-8a4e-4d0b-9c77-2e5d1a90f4c3}';
/** Firefox picks this at random for each profile, unless told. */
const UUID = '0d7c1e52-4b0a-4c55-8f1e-3a9b6d2c7e10';

/** Starts stock Firefox. Every host name leads to the replicas, and no name is looked up. */
export async function launchFirefox(replicas: Replicas) {
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: await testFirefox(),
    headless: !process.env.HEADED,
    acceptInsecureCerts: true,
    defaultViewport: null,
    args: ['--remote-allow-system-access', '--width=1280', '--height=880'],
    extraPrefsFirefox: {
      'network.dns.forceResolve': '127.0.0.1',
      'network.socket.forcePort': `443=${replicas.port};80=${replicas.port}`,
      'network.proxy.type': 0,
      'extensions.webextensions.uuids': JSON.stringify({ [ADD_ON_ID]: UUID }),
      'extensions.webextOptionalPermissionPrompts': false,
      'privacy.userContext.enabled': true,
    },
  });
}

export async function openExtensionPage(firefox, path: string) {
  const page = await firefox.newPage();
  const url = `moz-extension://${UUID}/${path}`;
  // Firefox reports no load event for an extension's page, so the wait for one never ends.
  page.goto(url).catch(() => {});
  const state = () => page.evaluate(() => `${location.href} ${document.readyState}`).catch(() => '');
  await expect.poll(state).toBe(`${url} complete`);
  return page;
}

export const test = base.extend({
  firefox: async ({ replicas }, use) => {
    const firefox = await launchFirefox(replicas);
    await firefox.installExtension(FIREFOX_BUILD);
    // The welcome tab would otherwise take the front in the middle of a test.
    await expect.poll(async () => (await firefox.pages()).length).toBe(2);
    await use(firefox);
    await firefox.close();
  },
});
