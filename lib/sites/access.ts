/** Keeps the content scripts in step with the hosts that the user has granted. */
import { browser } from 'wxt/browser';
import { defineService } from '../messaging/service';
import { ADDED_SITES_KEY, type AddedSite, addedSites } from './added-sites';
import { BUILT_IN_MATCHES, HOSTED_SITES, hostPattern, matchPatterns } from './catalog';

const BUILT_IN_SCRIPT = '/content-scripts/chat.js';
const OPTIONAL_SCRIPT = '/content-scripts/optional.js';

async function granted(patterns: string[]): Promise<string[]> {
  const answers = await Promise.all(patterns.map((pattern) => browser.permissions.contains({ origins: [pattern] })));
  return patterns.filter((_, index) => answers[index]);
}

/** The browser injects only into pages that load later. */
async function injectInto(patterns: string[], file: typeof BUILT_IN_SCRIPT | typeof OPTIONAL_SCRIPT): Promise<void> {
  const tabs = patterns.length ? await browser.tabs.query({ url: patterns, discarded: false }) : [];
  await Promise.allSettled(
    tabs.map(({ id }) => id !== undefined && browser.scripting.executeScript({ target: { tabId: id }, files: [file] })),
  );
}

/** Registers the script for optional and added sites, and starts it in their open tabs. */
export function syncOptionalSites(): Promise<void> {
  return navigator.locks.request('site-access', async () => {
    const hosted = HOSTED_SITES.filter((site) => !site.builtIn).flatMap(matchPatterns);
    const matches = await granted([...new Set([...hosted, ...Object.keys(await addedSites()).map(hostPattern)])]);
    const ids = ['optional'];
    if ((await browser.scripting.getRegisteredContentScripts({ ids })).length) {
      await browser.scripting.unregisterContentScripts({ ids });
    }
    if (!matches.length) return;
    await browser.scripting.registerContentScripts([{ id: 'optional', matches, js: [OPTIONAL_SCRIPT] }]);
    await injectInto(matches, OPTIONAL_SCRIPT);
  });
}

export async function startInOpenTabs(): Promise<void> {
  await Promise.all([injectInto(await granted(BUILT_IN_MATCHES), BUILT_IN_SCRIPT), syncOptionalSites()]);
}

/** The caller asks for the host itself, since only a page can, within the user's click. */
export const accessService = defineService('access', 'extension', {
  /** Without `site`, the address is taken out. */
  async set({ origin, site }: { origin: string; site?: AddedSite }): Promise<void> {
    const { [origin]: _old, ...others } = await addedSites();
    await browser.storage.local.set({ [ADDED_SITES_KEY]: site ? { ...others, [origin]: site } : others });
    await syncOptionalSites();
  },
});
