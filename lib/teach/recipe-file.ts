/** Recipes arrive from files and from pages, so each is checked, and whatever is not part of one is dropped. */
import * as v from 'valibot';
import { t } from '../i18n';
import type { Recipe } from '../sites/taught/recipes';
import { parseSetting } from '../store/settings-input';

const FORMAT = 'respool-recipe';
const VERSION = 1;
const MOST_RECIPE_BYTES = 100_000;

const text = v.pipe(v.string(), v.trim(), v.maxLength(2000));
const selector = v.pipe(text, v.nonEmpty());
const optional = v.pipe(
  v.nullish(text),
  v.transform((value) => value || undefined),
);
const METHODS = ['paragraphs', 'value', 'before-input', 'insert-text', 'by-line', 'literal-html', 'paste'] as const;

const HEADING = v.object({
  format: v.pipe(text, v.toLowerCase(), v.value(FORMAT)),
  version: v.nullish(v.union([v.number(), text])),
});

const SHAPE = v.object({
  origin: text,
  layout: v.object({
    user: selector,
    assistant: selector,
    editor: selector,
    userBody: optional,
    assistantBody: optional,
    skip: optional,
    code: optional,
    anchor: optional,
    model: optional,
    tokenCount: optional,
  }),
  insert: v.pipe(v.array(v.pipe(text, v.toLowerCase(), v.picklist(METHODS))), v.nonEmpty()),
  chatPrefix: optional,
  newChat: optional,
  window: v.nullish(v.union([v.number(), text])),
});

function originOf(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === 'https:' || url?.protocol === 'http:') return url.origin;
  throw new Error(t('“{address}” is not a site’s address. It should begin with https://.', { address }));
}

/** A note is delivered to this address, so it must not lead off the site. */
function pathOn(origin: string, address: string | undefined): string | undefined {
  if (address === undefined) return undefined;
  const { host, protocol } = new URL(origin);
  const startsWithHost = /^(?:[\w-]+\.|[\w-]+:\d|localhost|\[)/i.test(address);
  const given = startsWithHost ? `${protocol}//${address}` : address;
  const url = URL.canParse(given, origin) ? new URL(given, origin) : undefined;
  if (url?.origin === origin) return url.pathname + url.search + url.hash;
  throw new Error(t('The address “{address}” is not on {site}.', { address, site: host }));
}

/** Throws a message for the user. */
export function checkRecipe(input: unknown): Recipe {
  const { success, output, issues } = v.safeParse(SHAPE, input);
  if (!success)
    throw new Error(t('The recipe’s “{field}” is missing or wrong.', { field: v.getDotPath(issues[0]) ?? 'origin' }));
  const origin = originOf(output.origin);
  return {
    ...output,
    origin,
    chatPrefix: pathOn(origin, output.chatPrefix),
    newChat: pathOn(origin, output.newChat),
    window: output.window == null ? undefined : parseSetting('window', output.window) || undefined,
  };
}

export function writeRecipeFile(recipe: Recipe): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...recipe }, null, 2)}\n`;
}

export async function readRecipeFile(file: Blob): Promise<Recipe> {
  if (file.size > MOST_RECIPE_BYTES) throw new Error(t('This file is too large to be a recipe. The limit is 100 KB.'));
  const content = await new Response(file).json().catch(() => {
    throw new Error(t('This file is not valid JSON in UTF-8. Export the recipe again.'));
  });
  if (!v.is(HEADING, content)) throw new Error(t('This file is not a Respool recipe.'));
  if (Number(content.version) > VERSION) throw new Error(t('This recipe needs a newer version of Respool.'));
  return checkRecipe(content);
}
