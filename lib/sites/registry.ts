import { browser } from 'wxt/browser';
import { t } from '../i18n';
import { addedSites } from './added-sites';
import type { SiteBackground } from './background-contract';
import { HOSTED_SITES, hostedSiteAt } from './catalog';
import { loadRecipes } from './taught/recipes';
import { taughtSite } from './taught/taught-site';

export interface Site {
  /** A hosted site's id, or the origin of a site that the user added. */
  id: string;
  name: string;
  /** Its folder. */
  app: string;
  home: string;
  /** The user added this address, so its chats may never have left their own network. */
  selfHosted: boolean;
  module: SiteBackground;
}

const modules = import.meta.glob<SiteBackground>('./*/background.ts', { eager: true, import: 'default' });

async function describe(id: string): Promise<Omit<Site, 'module'> | undefined> {
  const hosted = HOSTED_SITES.find((site) => site.id === id);
  if (hosted) return { id, name: hosted.name, app: id, home: `https://${hosted.hosts[0]}/`, selfHosted: false };
  if (id === 'practice') {
    return {
      id,
      name: t('The practice chat'),
      app: id,
      home: browser.runtime.getURL('/welcome.html'),
      selfHosted: false,
    };
  }
  const added = (await addedSites())[id];
  return added && { id, name: added.name, app: added.app, home: `${id}/`, selfHosted: true };
}

export async function siteById(id: string): Promise<Site> {
  const site = await describe(id);
  const recipe = site?.app === 'taught' && (await loadRecipes())[id];
  const module = recipe ? taughtSite(recipe) : site && modules[`./${site.app}/background.ts`];
  if (!site || !module) throw new Error(t('Respool is not turned on for this site.'));
  return { ...site, module };
}

export function siteAt(url: URL): Promise<Site> {
  return siteById(
    url.href.startsWith(browser.runtime.getURL('/')) ? 'practice' : (hostedSiteAt(url)?.id ?? url.origin),
  );
}
