import './recipe-list.css';
import type { JSX } from 'preact';
import { t } from '../../lib/i18n';
import { loadRecipes, type Recipe } from '../../lib/sites/taught/recipes';
import { readRecipeFile, writeRecipeFile } from '../../lib/teach/recipe-file';
import { download } from '../download';
import { FileButton } from '../file-button';
import { useAction } from '../use-action';
import { useLoaded } from '../use-loaded';
import { recipes, requestAccess } from './teach-button';

function exportRecipe(recipe: Recipe): void {
  const file = new Blob([writeRecipeFile(recipe)], { type: 'application/json' });
  download(file, `${new URL(recipe.origin).hostname}.respool.json`);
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
        <fieldset key={recipe.origin} class="row recipe" aria-label={recipe.origin}>
          <span>{recipe.origin}</span>
          <button type="button" class="link" onClick={() => exportRecipe(recipe)}>
            {t('Export')}
          </button>
          <button type="button" class="link" onClick={() => change.run(() => recipes.remove(recipe.origin))}>
            {t('Remove')}
          </button>
        </fieldset>
      ))}
      <div class="row">
        <FileButton label={t('Import a recipe…')} accept=".json" onFiles={([file]) => opened.run(file)} />
        {offered && (
          <button type="button" class="button primary" onClick={() => change.run(() => add(offered))}>
            {saved[offered.origin]
              ? t('Replace the recipe for {site}', { site: offered.origin })
              : t('Use this recipe on {site}', { site: offered.origin })}
          </button>
        )}
      </div>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </>
  );
}
