/** What the user taught by pointing. A recipe is data: selectors that are only ever matched, and two addresses. */
import { browser } from 'wxt/browser';
import type { InsertMethod, Layout, SitePage } from '../page-contract';

export type TaughtLayout = Pick<
  Layout,
  'user' | 'assistant' | 'editor' | 'userBody' | 'assistantBody' | 'skip' | 'code' | 'anchor' | 'model' | 'tokenCount'
>;

export interface Recipe {
  origin: string;
  layout: TaughtLayout;
  insert: InsertMethod[];
  /** What comes before a chat's id in its address, such as `/c/`. */
  chatPrefix?: string;
  /** The path of a new chat, and the model's window. A repair leaves both to the site's own module. */
  newChat?: string;
  window?: number;
}

export const RECIPES_KEY = 'recipes';

/** By origin. */
export async function loadRecipes(): Promise<Record<string, Recipe>> {
  return ((await browser.storage.local.get(RECIPES_KEY))[RECIPES_KEY] ?? {}) as Record<string, Recipe>;
}

/** The site's own layouts stay behind the recipe, and take over again whenever it stops matching. */
export function withRecipe(site: SitePage, { layout, insert, chatPrefix, newChat }: Recipe): SitePage {
  return {
    ...site,
    layouts: [{ ...layout, name: 'taught' }, ...site.layouts],
    insert: [...new Set([...site.insert, ...insert])],
    locate(url) {
      const known = site.locate(url);
      if (known?.chatId) return known;
      const path = url.href.slice(url.origin.length);
      const chatId =
        chatPrefix && path.startsWith(chatPrefix) && /^[\w-]*\d[\w-]*/.exec(path.slice(chatPrefix.length))?.[0];
      const temporary = /temporary|incognito|private/i.test(path);
      if (chatId) return { chatId, temporary };
      return (
        known ?? (newChat && (path === newChat || document.querySelector(layout.editor)) ? { temporary } : undefined)
      );
    },
  };
}
