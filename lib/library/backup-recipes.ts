/** The page's part of backing up recipes: the worker has neither the browser's storage nor a selector engine. */
import { loadRecipes, type Recipe } from '../sites/taught/recipes';
import { readHeader } from '../store/transfer/backup-format';
import { BadFile } from '../store/transfer/bad-file';
import { checkRecipe } from '../teach/recipe-file';
import { checkSelectors } from '../teach/selectors';
import { loadWaitingRecipes } from '../teach/waiting-recipes';

export async function recipesToBackUp(): Promise<Recipe[]> {
  return Object.values({ ...(await loadWaitingRecipes()), ...(await loadRecipes()) });
}

/** Throws `BadFile` if one would be refused as a file of its own. Call it before anything is restored. */
export async function recipesInBackup(file: Blob): Promise<Recipe[]> {
  const { recipes = [] } = await readHeader(file);
  try {
    return recipes.map((recipe) => checkSelectors(checkRecipe(recipe)));
  } catch {
    throw new BadFile('altered');
  }
}
