import type { JSX } from 'preact';
import { t } from '../../lib/i18n';
import { loadRecipes, type Recipe } from '../../lib/sites/taught/recipes';
import { readRecipeFile, writeRecipeFile } from '../../lib/teach/recipe-file';
import { useAction } from '../use-action';
import { useLoaded } from '../use-loaded';
import { recipes, requestAccess } from './teach-button';

function download(recipe: Recipe): void {
  const href = `data:application/json;charset=utf-8,${encodeURIComponent(writeRecipeFile(recipe))}`;
  Object.assign(document.createElement('a'), {
    href,
    download: `${new URL(recipe.origin).hostname}.respool.json`,
  }).click();
}

/** Only a page can tell whether a selector is well formed. */
async function openRecipe(file: File): Promise<Recipe> {
  const recipe = await readRecipeFile(file);
  for (const [field, selector] of Object.entries(recipe.layout)) {
    try {
      // Selectors are joined into lists, which an unclosed bracket would swallow.
      if (selector && !document.body.matches(`${selector},body`)) throw new SyntaxError();
    } catch {
      throw new Error(t('The recipe’s “{field}” is not a CSS selector.', { field }));
    }
  }
  return recipe;
}

export function RecipeList(): JSX.Element {
  const [saved = {}, reload] = useLoaded(loadRecipes);
  const opened = useAction(async (file?: File) => file && openRecipe(file));
  const change = useAction(async (act: () => Promise<void>) => {
    await act();
    await reload();
  });
  const add = async (recipe: Recipe): Promise<void> => {
    await requestAccess(recipe.origin);
    await recipes.add(recipe);
    await opened.run();
  };
  const { result: offered } = opened;
  const error = opened.error ?? change.error;
  return (
    <>
      <p class="faint">{t('To teach a site or repair one, open it and use Respool’s toolbar button.')}</p>
      {Object.values(saved).map((recipe) => (
        <fieldset key={recipe.origin} class="row" style="margin:0;padding:0;border:0" aria-label={recipe.origin}>
          <span style="flex:1">{recipe.origin}</span>
          <button type="button" class="link" onClick={() => download(recipe)}>
            {t('Export')}
          </button>
          <button type="button" class="link" onClick={() => change.run(() => recipes.remove(recipe.origin))}>
            {t('Remove')}
          </button>
        </fieldset>
      ))}
      <label class="row spread">
        {t('Import a recipe')}
        <input
          type="file"
          accept=".json,application/json"
          onChange={({ currentTarget }) =>
            opened.run(currentTarget.files?.[0]).then(() => Object.assign(currentTarget, { value: '' }))
          }
        />
      </label>
      {offered && (
        <button type="button" class="button primary" onClick={() => change.run(() => add(offered))}>
          {saved[offered.origin]
            ? t('Replace the recipe for {site}', { site: offered.origin })
            : t('Use this recipe on {site}', { site: offered.origin })}
        </button>
      )}
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </>
  );
}
