import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import taught from '../../../lib/sites/taught/page';
import { withRecipe } from '../../../lib/sites/taught/recipes';
import { chatPrefixOf } from '../../../lib/teach/learn';
import { readRecipeFile, writeRecipeFile } from '../../../lib/teach/recipe-file';
import { mutationsOf } from '../../support/mutations';

const RECIPE = {
  origin: 'https://chat.test',
  layout: { user: '.me', assistant: '.bot', editor: 'textarea' },
  insert: ['value'],
  chatPrefix: '/c/',
  newChat: '/new',
  window: 200_000,
};

const read = (text) => readRecipeFile(new Blob([text]));
const readWith = (changes) => read(writeRecipeFile({ ...RECIPE, ...changes }));

test('a recipe comes back from its file, whatever an editor did to it', async () => {
  const file = writeRecipeFile(RECIPE);
  for (const saved of [file, `\ufeff${file}`, file.replaceAll('\n', '\r\n')]) expect(await read(saved)).toEqual(RECIPE);
});

test.each([
  { window: '200k' },
  { window: ' 200,000 ' },
  { origin: ' HTTPS://Chat.Test/c/1 ' },
  { newChat: 'https://chat.test/new' },
  { newChat: 'chat.test/new' },
  { insert: ['Value'] },
  { script: 'run()', layout: { ...RECIPE.layout, whole: 'body', skip: null } },
])('%j gives the clean recipe', async (changes) => {
  expect(await readWith(changes)).toEqual(RECIPE);
});

test.each([
  [{ newChat: 'https://other.test/' }, 'is not on chat.test'],
  [{ newChat: '//other.test/' }, 'is not on chat.test'],
  [{ newChat: 'other.test/new' }, 'is not on chat.test'],
  [{ newChat: 'chat.test.other.test/' }, 'is not on chat.test'],
  [{ origin: 'file:///notes' }, 'not a site’s address'],
  [{ layout: { ...RECIPE.layout, user: ' ' } }, 'layout.user'],
  [{ insert: ['send'] }, 'insert.0'],
  [{ window: 5 }, 'Enter a number from'],
  [{ version: 2 }, 'newer version'],
  [{ format: 'other' }, 'not a Respool recipe'],
  [{ padding: 'x'.repeat(100_000) }, 'too large'],
])('case %# is refused with its cause', async (changes, cause) => {
  await expect(readWith(changes)).rejects.toThrow(cause);
});

test('a mutated recipe is refused in words, or stays on its site and comes back from its own file', async () => {
  await fc.assert(
    fc.property(mutationsOf(JSON.parse(writeRecipeFile(RECIPE))), async (mutated) => {
      const outcome = await read(JSON.stringify(mutated)).catch((error) => error);
      if (outcome instanceof Error) {
        expect([outcome.name, outcome.message]).toEqual(['Error', expect.stringMatching(/^[A-Z“].*\.$/)]);
      } else {
        expect(new URL(outcome.newChat ?? '/', outcome.origin).origin).toBe(RECIPE.origin);
        expect(await read(writeRecipeFile(outcome))).toEqual(outcome);
      }
    }),
    { seed: 8, numRuns: 400 },
  );
});

test('a recipe that is nested without end is refused', async () => {
  const deep = '['.repeat(40_000) + ']'.repeat(40_000);
  await expect(read(`{"format":${deep}}`)).rejects.toThrow('not a Respool recipe');
  await expect(read(`{"format":"respool-recipe","version":${deep}}`)).rejects.toThrow('not a Respool recipe');
});

test.each([
  ['/c/0a1b2c3d-4e5f', '/c/'],
  ['/chat/42', '/chat/'],
  ['/w/team-2024/t/abc123?tab=1', '/w/team-2024/t/'],
  ['/#/chat/a1b2c3d4', '/#/chat/'],
  ['/?chatId=a1b2c3d4', '/?chatId='],
  ['/', undefined],
  ['/v2/assistant?ref=abc123', undefined],
])('the id in %s follows %s', (path, prefix) => {
  expect(chatPrefixOf(new URL(path, RECIPE.origin))).toBe(prefix);
});

test.each([
  ['/c/a1b2?x=1', { chatId: 'a1b2', temporary: false }],
  ['/c/a1b2?incognito', { chatId: 'a1b2', temporary: true }],
  ['/new', { temporary: false }],
  ['/c/settings', undefined],
])('on a taught site, %s is %j', (path, place) => {
  vi.stubGlobal('document', { querySelector: () => null });
  expect(withRecipe(taught, RECIPE).locate(new URL(path, RECIPE.origin))).toEqual(place);
  vi.unstubAllGlobals();
});
