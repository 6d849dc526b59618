import { browser } from 'wxt/browser';
import { defineService, type Service, serve } from '../messaging/service';
import type { SitePage } from '../sites/page-contract';
import { RECIPES_KEY, type Recipe, withRecipe } from '../sites/taught/recipes';
import { SETTINGS_KEY, type StoredSettings } from '../store/settings';
import { ChatPage } from './chat-page';
import { FEATURES } from './features';
import { mountMeter } from './meter/mount';
import { pageService } from './page-service';
import { type Busy, watchPage } from './watch';

function start(siteId: string, site: SitePage, features: typeof FEATURES, stop: AbortController): void {
  const { signal } = stop;
  const page = new ChatPage(siteId, site, signal);
  serve([pageService(page)], signal);
  const host = mountMeter(page);
  for (const feature of features) feature(page, host);
  const look = (): Busy | undefined => {
    // After an update this copy can reach nothing, and the new one takes over.
    if (!browser.runtime?.id) stop.abort();
    if (!signal.aborted) page.look();
    return page.visit?.busy();
  };
  watchPage(look, host.element, signal);
  // A tab that opens behind another may have a note waiting.
  if (document.hidden && site.locate(new URL(location.href))?.chatId === undefined) page.look();
}

type Stored = { [RECIPES_KEY]?: Record<string, Recipe>; [SETTINGS_KEY]?: StoredSettings };

type SwitchMethods = {
  /** Looks at the site's switch again. While it is off, nothing else of ours runs in the page. */
  apply(): Promise<void>;
  origin(): string;
  /** For good. A host that is granted again gets a new copy of the script. */
  stop(): void;
};

export type SwitchService = Service<'switch', SwitchMethods>;

/** Runs Respool in this page until `outdated` aborts. `more` are features that only some sites have. */
export async function runPage(
  siteId: string,
  site: SitePage,
  outdated: AbortSignal,
  more: typeof FEATURES = [],
): Promise<void> {
  const stopped = new AbortController();
  const signal = AbortSignal.any([outdated, stopped.signal]);
  let running: AbortController | undefined;
  let taught: string | undefined;
  const apply = async (): Promise<void> => {
    const { [RECIPES_KEY]: recipes, [SETTINGS_KEY]: stored } = await browser.storage.local.get<Stored>([
      RECIPES_KEY,
      SETTINGS_KEY,
    ]);
    const recipe = recipes?.[location.origin];
    const off = signal.aborted || stored?.sites?.[siteId]?.enabled === false || !(recipe || site.layouts.length);
    if (off || taught !== JSON.stringify(recipe)) running?.abort();
    taught = JSON.stringify(recipe);
    if (!off && (!running || running.signal.aborted)) {
      running = new AbortController();
      start(siteId, recipe ? withRecipe(site, recipe) : site, [...FEATURES, ...more], running);
    }
  };
  signal.addEventListener('abort', () => running?.abort());
  const methods: SwitchMethods = { apply, origin: () => location.origin, stop: () => stopped.abort() };
  serve([defineService('switch', 'extension', methods)], signal);
  await apply();
}
