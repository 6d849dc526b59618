import { browser } from 'wxt/browser';
import { pageIn, refreshTabs } from '../chat/tab';
import { t } from '../i18n';
import { connectTab } from '../messaging/client';
import { type Caller, defineService, type Service } from '../messaging/service';
import { accessService } from '../sites/access';
import { addedSites } from '../sites/added-sites';
import { hostedSiteAt, hostPattern } from '../sites/catalog';
import { siteAt } from '../sites/registry';
import { loadRecipes, RECIPES_KEY, type Recipe } from '../sites/taught/recipes';
import { sweepClosedTabs, tabMap } from '../store/tab-map';
import type { HistoryState } from './check';
import { checkRecipe } from './recipe-file';
import { loadWaitingRecipes, saveWaitingRecipes } from './waiting-recipes';

export interface Lesson {
  /** The folder that reads this site. Absent on a site that Respool does not know yet. */
  app?: string;
  history: HistoryState;
  recipe?: Recipe;
}

export type TeacherService = Service<'teacher', { open(lesson: Lesson): void }>;

/** The origin at which the user opened the panel in each tab. Only such a tab may save a recipe. */
const lessons = tabMap<string>('lesson');

async function historyIn(tabId: number, hasHistory: boolean): Promise<HistoryState> {
  if (!hasHistory) return { state: 'none' };
  const meter = await pageIn(tabId)
    .meter()
    .catch(() => undefined);
  return { state: meter?.fault ? 'fails' : meter?.source === 'history' ? 'works' : 'untried', fault: meter?.fault };
}

function store(origin: string, recipe?: Recipe): Promise<void> {
  return navigator.locks.request(RECIPES_KEY, async () => {
    const { [origin]: _old, ...others } = await loadRecipes();
    await browser.storage.local.set({ [RECIPES_KEY]: recipe ? { ...others, [origin]: recipe } : others });
    const { [origin]: settled, ...waiting } = await loadWaitingRecipes();
    if (settled) await saveWaitingRecipes(waiting);
  });
}

async function adopt(recipe: Recipe): Promise<void> {
  const url = new URL(recipe.origin);
  if (!(await browser.permissions.contains({ origins: [hostPattern(url.origin)] }))) {
    throw new Error(t('Respool needs access to {site} to read your chats there.', { site: url.host }));
  }
  const app = hostedSiteAt(url)?.id ?? (await addedSites())[url.origin]?.app;
  const whole = (app ?? 'taught') === 'taught';
  await store(url.origin, { ...recipe, newChat: whole ? (recipe.newChat ?? '/') : undefined });
  if (!app) await accessService.methods.set({ origin: url.origin, site: { name: url.hostname, app: 'taught' } });
  await refreshTabs();
}

export const recipeService = defineService('recipes', 'extension', {
  /** Opens the panel in a tab: the check on a site that Respool reads, else the first step of teaching. */
  async openPanel(tabId: number): Promise<void> {
    await browser.scripting.executeScript({ target: { tabId }, files: ['/content-scripts/teacher.js'] });
    const url = new URL((await browser.tabs.get(tabId)).url ?? '');
    const site = await siteAt(url).catch(() => undefined);
    await sweepClosedTabs();
    await lessons.set(tabId, url.origin);
    await connectTab<TeacherService>('teacher', tabId).open({
      app: site?.app,
      history: await historyIn(tabId, Boolean(site?.module.history)),
      recipe: (await loadRecipes())[url.origin],
    });
  },

  add: (recipe: Recipe) => adopt(checkRecipe(recipe)),

  /** Sets aside a backup's recipes for the sites that have none, and gives their number. */
  offer: (saved: Recipe[]): Promise<number> =>
    navigator.locks.request(RECIPES_KEY, async () => {
      const inUse = await loadRecipes();
      const offered = saved.map(checkRecipe).filter(({ origin }) => !inUse[origin]);
      const byOrigin = Object.fromEntries(offered.map((recipe) => [recipe.origin, recipe]));
      if (offered.length) await saveWaitingRecipes({ ...byOrigin, ...(await loadWaitingRecipes()) });
      return Object.keys(byOrigin).length;
    }),

  /** A repaired site goes back to its own module. Chats already in the library stay there. */
  async remove(origin: string): Promise<void> {
    await store(origin);
    if ((await addedSites())[origin]?.app === 'taught') await accessService.methods.set({ origin });
    await refreshTabs();
  },
});

export const lessonService = defineService('lesson', 'page', {
  async save(taught: Omit<Recipe, 'window'> & { window?: string }, { tab, url }: Caller): Promise<void> {
    if (tab?.id === undefined || (await lessons.get(tab.id)) !== url.origin) throw new Error('Not allowed');
    await adopt(checkRecipe({ ...taught, origin: url.origin }));
  },
});
