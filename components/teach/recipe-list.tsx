import './recipe-list.css';
import type { JSX } from 'preact';
import { t } from '../../lib/i18n';
import { loadRecipes, type Recipe } from '../../lib/sites/taught/recipes';
import { readRecipeFile, writeRecipeFile } from '../../lib/teach/recipe-file';
import { checkSelectors } from '../../lib/teach/selectors';
import { loadWaitingRecipes } from '../../lib/teach/waiting-recipes';
import { download } from '../download';
import { FileButton } from '../file-button';
import { useAction } from '../use-action';
import { useLoaded } from '../use-loaded';
import { recipes, requestAccess } from './teach-button';

function exportRecipe(recipe: Recipe): void {
  const file = new Blob([writeRecipeFile(recipe)], { type: 'application/json' });
  download(file, `${new URL(recipe.origin).hostname}.respool.json`);
}

export function RecipeList(): JSX.Element {
  const [[saved, waiting] = [{}, {}], reload] = useLoaded(() => Promise.all([loadRecipes(), loadWaitingRecipes()]));
  const opened = useAction(async (file?: File) => file && checkSelectors(await readRecipeFile(file)));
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
      {Object.values(waiting).map((recipe) => (
        <fieldset key={recipe.origin} class="row recipe" aria-label={recipe.origin}>
          <button type="button" class="button" onClick={() => change.run(() => add(recipe))}>
            {t('Use this recipe on {site}', { site: recipe.origin })}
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
