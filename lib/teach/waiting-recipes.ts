/** Recipes from a backup. Like an imported one, each does nothing until the user presses for it and grants its site. */
import { browser } from 'wxt/browser';
import type { Recipe } from '../sites/taught/recipes';

const WAITING_KEY = 'waitingRecipes';

/** By origin. */
export async function loadWaitingRecipes(): Promise<Record<string, Recipe>> {
  return ((await browser.storage.local.get(WAITING_KEY))[WAITING_KEY] ?? {}) as Record<string, Recipe>;
}

export function saveWaitingRecipes(recipes: Record<string, Recipe>): Promise<void> {
  return browser.storage.local.set({ [WAITING_KEY]: recipes });
}
