import { t } from '../i18n';
import type { Recipe } from '../sites/taught/recipes';

/** Only a page can tell whether a selector is well formed. Throws a message for the user. */
export function checkSelectors(recipe: Recipe): Recipe {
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
