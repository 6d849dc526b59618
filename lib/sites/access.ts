/** Keeps the content scripts in step with the hosts that the user has granted. */
import { type Browser, browser } from 'wxt/browser';
import { IN_PLACE_APPS } from '../in-place/apps';
import { connectTab } from '../messaging/client';
import { defineService } from '../messaging/service';
import type { SwitchService } from '../page/run-page';
import { savedSummarizers } from '../summarizers/setup/store';
import { ADDED_SITES_KEY, type AddedSite, addedSites } from './added-sites';
import { BUILT_IN_MATCHES, HOSTED_SITES, hostPattern, matchPatterns } from './catalog';

const BUILT_IN_SCRIPT = '/content-scripts/chat.js';
const OPTIONAL_SCRIPT = '/content-scripts/optional.js';
const FETCH_SCRIPT = '/wrap-fetch.js';
const LOCK = 'site-access';

type Script = typeof BUILT_IN_SCRIPT | typeof OPTIONAL_SCRIPT | typeof FETCH_SCRIPT;

async function granted(patterns: string[]): Promise<string[]> {
  const answers = await Promise.all(patterns.map((pattern) => browser.permissions.contains({ origins: [pattern] })));
  return patterns.filter((_, index) => answers[index]);
}

/** Firefox cannot match a port. There the scripts start on each of the host's, and stay idle on the others. */
function originPattern(origin: string): string {
  const { protocol, hostname, port } = new URL(origin);
  if (import.meta.env.FIREFOX) return hostPattern(origin);
  return `${protocol}//${hostname}:${port || (protocol === 'https:' ? 443 : 80)}/*`;
}

const worldOf = (file: Script): 'MAIN' | 'ISOLATED' => (file === FETCH_SCRIPT ? 'MAIN' : 'ISOLATED');

/** The browser injects only into pages that load later. */
async function injectInto(patterns: string[], file: Script): Promise<void> {
  const tabs = patterns.length ? await browser.tabs.query({ url: patterns, discarded: false }) : [];
  const inject = (tabId: number): Promise<unknown> =>
    browser.scripting.executeScript({ target: { tabId }, files: [file], world: worldOf(file) });
  await Promise.allSettled(tabs.map(({ id }) => id !== undefined && inject(id)));
}

async function wantedScripts(): Promise<[id: string, Script, matches: string[]][]> {
  const hosted = await granted(HOSTED_SITES.filter((site) => !site.builtIn).flatMap(matchPatterns));
  const sites = await addedSites();
  const hosts = await granted(Object.keys(sites).map(hostPattern));
  const added = Object.keys(sites).filter((origin) => hosts.includes(hostPattern(origin)));
  const inPlace = added.filter((origin) => IN_PLACE_APPS[sites[origin]?.app ?? '']);
  const patterns = (origins: string[]): string[] => [...new Set(origins.map(originPattern))];
  return [
    ['optional', OPTIONAL_SCRIPT, [...hosted, ...patterns(added)]],
    ['wrap-fetch', FETCH_SCRIPT, patterns(inPlace)],
  ];
}

/** Starts the scripts in the open tabs that lack them, and again in those of the patterns that `restarts` picks. */
function sync(restarts: (pattern: string) => boolean): Promise<void> {
  return navigator.locks.request(LOCK, async () => {
    const registered = await browser.scripting.getRegisteredContentScripts();
    for (const [id, file, matches] of await wantedScripts()) {
      const before = registered.find((script) => script.id === id)?.matches ?? [];
      const fresh = matches.filter((pattern) => !before.includes(pattern));
      if (fresh.length || before.length !== matches.length) {
        if (before.length) await browser.scripting.unregisterContentScripts({ ids: [id] });
        // Before the app can send anything, and without holding back the page's load event.
        const script = { id, matches, js: [file], runAt: 'document_start' as const, world: worldOf(file) };
        if (matches.length) await browser.scripting.registerContentScripts([script]);
      }
      await injectInto([...new Set([...fresh, ...matches.filter(restarts)])], file);
    }
  });
}

/** Registers the scripts for optional and added sites, and starts them in their open tabs. */
export function syncOptionalSites(): Promise<void> {
  return sync(() => false);
}

export async function hostsGranted({ origins = [] }: Browser.permissions.Permissions): Promise<void> {
  const builtIn = BUILT_IN_MATCHES.filter((pattern) => origins.includes(pattern));
  await Promise.all([injectInto(builtIn, BUILT_IN_SCRIPT), syncOptionalSites()]);
}

/** The browser leaves a script running when its host is withdrawn, and hides that tab's address from us. */
export async function hostsWithdrawn(): Promise<void> {
  const stopIfWithdrawn = async (tabId: number): Promise<void> => {
    const script = connectTab<SwitchService>('switch', tabId);
    const origin = await script.origin();
    if (origin.startsWith('http') && !(await granted([hostPattern(origin)])).length) await script.stop();
  };
  const tabs = await browser.tabs.query({ discarded: false });
  await Promise.all([
    syncOptionalSites(),
    Promise.allSettled(tabs.map(({ id }) => id !== undefined && stopIfWithdrawn(id))),
  ]);
}

export async function startInOpenTabs(): Promise<void> {
  await Promise.all([injectInto(await granted(BUILT_IN_MATCHES), BUILT_IN_SCRIPT), sync(() => true)]);
}

/** Stops Respool in the address's open tabs, and gives its host back unless something else needs it. */
async function release(origin: string, others: string[]): Promise<void> {
  // A new copy of the script ends the running one, and then finds that the address is off.
  await injectInto([originPattern(origin)], OPTIONAL_SCRIPT);
  const servers = (await savedSummarizers.toArray()).flatMap(({ connection }) => connection?.address || []);
  const needed = [...[...others, ...servers].map(hostPattern), ...HOSTED_SITES.flatMap(matchPatterns)];
  if (!needed.includes(hostPattern(origin))) await browser.permissions.remove({ origins: [hostPattern(origin)] });
}

/** The caller asks for the host itself, since only a page can, within the user's click. */
export const accessService = defineService('access', 'extension', {
  /** Without `site`, the address is taken out. */
  async set({ origin, site }: { origin: string; site?: AddedSite }): Promise<void> {
    const changed = await navigator.locks.request(LOCK, async () => {
      const { [origin]: old, ...others } = await addedSites();
      await browser.storage.local.set({ [ADDED_SITES_KEY]: site ? { ...others, [origin]: site } : others });
      if (!site) await release(origin, Object.keys(others));
      return old?.app !== site?.app;
    });
    await sync((pattern) => changed && pattern === originPattern(origin));
  },
});
