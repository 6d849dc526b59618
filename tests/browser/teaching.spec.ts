import { readFileSync } from 'node:fs';
import { HOSTED_SITES } from '../../lib/sites/catalog';
import { backupLine } from '../../lib/store/transfer/backup-format';
import { pageLibrary } from '../page/library';
import { violations } from './axe';
import { draft, expect, handOff, longChat, meter, reading, ring, send, test, visit } from './fixtures';
import { backUp, choose, confirmDelete, jsonFile, outcome } from './library-page';
import { openPanel, panel, pointAt, saveLesson } from './teacher';

const ORIGIN = 'https://chat.unknown.test';
const QUESTION = 'What did we call the Larkspur ledger?';
const ANSWER = 'We called it the Heron book.';
const ENDING = [
  { role: 'user', content: QUESTION },
  { role: 'assistant', content: ANSWER },
];

/** A replica under a name that Respool does not know. */
async function unknownSite(replicas, extension, skin: string, messages) {
  const site = await replicas.site(skin);
  replicas.mount(new URL(ORIGIN).host, (request, fromPage) => site.handle(request, fromPage));
  await extension.grant(`${ORIGIN}/*`);
  return { site, url: ORIGIN + new URL(site.seed(messages).url).pathname };
}

const pointAtEnding = (page) =>
  pointAt(page, [page.getByText(QUESTION).last(), page.getByText(ANSWER).last(), page.locator('.r-editor')]);

async function teach(page, extension, url: string) {
  await visit(page, url);
  await openPanel(extension, page, 'Teach Respool this site');
  await pointAtEnding(page);
  await saveLesson(page, '64k');
  await panel(page).waitFor({ state: 'detached' });
  await ring(page).waitFor();
}

for (const { id } of HOSTED_SITES) {
  test(`what is learned from one exchange on ${id} reads a longer chat`, async ({ page, replicas }) => {
    const site = await replicas.site(id);
    const on = async (messages, expression) => {
      await visit(page, site.seed(messages));
      return page.evaluate(`${pageLibrary([id])};${expression}`);
    };
    const layout = await on(ENDING, `respool.teach(respool.sites.${id}, 0)`);
    const mark = await on(longChat(30), `respool.mark(respool.sites.${id}, ${JSON.stringify(layout)})`);
    expect(mark, JSON.stringify(layout)).toMatchObject({ sameTurns: true, sameComposer: true, missed: 0 });
    expect(mark.added).toBeLessThan(0.05);
  });
}

test('an unknown site is taught, shows what was read, and hands off', async ({ page, extension, replicas }) => {
  const { site, url } = await unknownSite(replicas, extension, 'copilot', [...longChat(4), ...ENDING]);
  await visit(page, url);
  await openPanel(extension, page, 'Teach Respool this site');
  expect(await violations(page, 'respool-teacher')).toEqual([]);
  await pointAtEnding(page);
  await expect(panel(page)).toContainText('3 from you, 3 from the assistant');
  await expect(panel(page)).toContainText(ANSWER);
  expect(await violations(page, 'respool-teacher')).toEqual([]);

  await saveLesson(page);
  await expect(panel(page).getByRole('alert')).toContainText('window');
  await panel(page).getByLabel('new chat').fill(`${ORIGIN}/chat`);
  await saveLesson(page, '64,000');
  await expect.poll(() => reading(page)).toMatchObject({ messages: 6, window: 64_000, coverage: 'partial' });

  site.nextReply('Noted: the Heron book.');
  await send(page, 'Keep that name.');
  await expect.poll(() => reading(page)).toMatchObject({ messages: 8 });
  const fresh = await handOff(page);
  await expect.poll(() => draft(fresh)).toContain('Noted: the Heron book.');
  expect([fresh.url(), site.sent.length]).toEqual([`${ORIGIN}/chat`, 1]);
});

test('teaching works from the keyboard, and sends no draft', async ({ page, extension, replicas }) => {
  const { site, url } = await unknownSite(replicas, extension, 'kimi', ENDING);
  await visit(page, url);
  await page.evaluate(() => window.replica.setDraft('unsent'));
  await openPanel(extension, page, 'Teach Respool this site');
  for (const wanted of [QUESTION, ANSWER, 'Write your prompt']) {
    await expect(async () => {
      await page.keyboard.press('ArrowUp');
      expect(await page.locator('respool-teacher .speech').textContent()).toBe(wanted);
    }).toPass({ intervals: [0] });
    await page.keyboard.press('Enter');
  }
  await expect(panel(page)).toContainText('1 from you, 1 from the assistant');
  await page.keyboard.press('Escape');
  await expect(panel(page)).toHaveCount(0);
  expect([await draft(page), site.sent]).toEqual(['unsent', []]);
});

test('pointing twice at one message starts over with a reason', async ({ page, extension, replicas }) => {
  await visit(page, (await unknownSite(replicas, extension, 'kimi', ENDING)).url);
  await openPanel(extension, page, 'Teach Respool this site');
  await pointAt(page, [page.getByText(QUESTION), page.getByText(QUESTION), page.locator('.r-editor')]);
  await expect(panel(page).getByRole('alert')).toContainText('could not be told apart');
});

test('a recipe is exported, removed and imported again', async ({ page, extension, replicas }) => {
  await teach(page, extension, (await unknownSite(replicas, extension, 'kimi', ENDING)).url);
  const options = await extension.open('options.html');
  const card = options.getByRole('region', { name: 'Taught sites' });
  const [download] = await Promise.all([
    options.waitForEvent('download'),
    card.getByRole('button', { name: 'Export' }).click(),
  ]);
  const file = readFileSync(await download.path(), 'utf8');
  expect(file).not.toMatch(/Larkspur|Heron|[\da-f]{8}-/);
  await card.getByRole('button', { name: 'Remove' }).click();
  await expect(meter(page)).toHaveCount(0);

  const upload = (text) => choose(options, 'Import a recipe…', jsonFile(text));
  await upload(file.replace('"user": "', '"user": "[['));
  await expect(card.getByRole('alert')).toContainText('not a CSS selector');
  await upload(file);
  await extension.allowPrompt(`${ORIGIN}/*`);
  await card.getByRole('button', { name: `Use this recipe on ${ORIGIN}` }).click();
  await page.bringToFront();
  await expect.poll(() => reading(page)).toMatchObject({ messages: 2, window: 64_000 });
});

test('a recipe comes back from a backup, and waits for a press', async ({ page, extension, replicas }) => {
  await teach(page, extension, (await unknownSite(replicas, extension, 'kimi', ENDING)).url);
  await expect.poll(() => extension.rows('chats')).toHaveLength(1);
  const library = await extension.open('library.html');
  const file = readFileSync(await backUp(library), 'utf8');
  const options = await extension.open('options.html');
  const card = options.getByRole('region', { name: 'Taught sites' });
  await card.getByRole('button', { name: 'Remove' }).click();
  await expect(meter(page)).toHaveCount(0);
  const granted = () => library.evaluate((origin) => chrome.permissions.contains({ origins: [`${origin}/*`] }), ORIGIN);
  await expect.poll(granted).toBe(false);
  await library.bringToFront();
  await confirmDelete(library);
  await expect.poll(() => extension.rows('chats')).toEqual([]);

  const stored = () => library.evaluate(() => chrome.storage.local.get(['recipes', 'addedSites', 'waitingRecipes']));
  const [{ data: header }, ...rest] = JSON.parse(file);
  const [recipe] = header.recipes;
  const withRecipe = (changes) =>
    JSON.stringify([JSON.parse(backupLine({ ...header, recipes: [{ ...recipe, ...changes }] })), ...rest]);
  for (const damaged of [
    withRecipe({ layout: { ...recipe.layout, user: '[[' } }),
    withRecipe({ newChat: 'https://elsewhere.example/' }),
    file.slice(0, -40),
  ]) {
    await library.reload();
    await choose(library, 'Restore…', jsonFile(damaged));
    await expect(outcome(library)).toContainText('nothing was changed');
    expect([await stored(), await extension.rows('chats')]).toEqual([{ recipes: {}, addedSites: {} }, []]);
  }

  await choose(library, 'Restore…', jsonFile(file));
  await expect(outcome(library)).toHaveText(/^Restored 1 chat.*in the settings: 1\.$/);
  expect(await stored()).toEqual({ recipes: {}, addedSites: {}, waitingRecipes: { [ORIGIN]: recipe } });
  expect(await granted()).toBe(false);

  await options.bringToFront();
  await options.reload();
  await extension.allowPrompt(`${ORIGIN}/*`);
  await card.getByRole('button', { name: `Use this recipe on ${ORIGIN}` }).click();
  await page.bringToFront();
  await expect.poll(() => reading(page)).toMatchObject({ messages: 2, window: 64_000 });
  expect((await stored()).waitingRecipes).toEqual({});
});

test('scrolling through a virtualized chat reads all of it, and is remembered', async ({
  page,
  extension,
  replicas,
}) => {
  const { url } = await unknownSite(replicas, extension, 'grok', [...longChat(118), ...ENDING]);
  await teach(page, extension, url);
  await expect.poll(() => reading(page)).toMatchObject({ messages: 15, coverage: 'partial' });
  await ring(page).click();
  await meter(page).getByRole('button', { name: 'Scroll through to read the rest' }).click();
  await meter(page).getByRole('button', { name: 'Yes, the chat starts there' }).click();
  await expect.poll(() => reading(page)).toMatchObject({ messages: 120, coverage: 'complete' });
  await expect(page.getByText(ANSWER)).toBeInViewport();
  await visit(page, url);
  await expect.poll(() => reading(page)).toMatchObject({ messages: 120, coverage: 'complete' });
});

test('turns are remembered as the user scrolls past them', async ({ page, extension, replicas }) => {
  await teach(page, extension, (await unknownSite(replicas, extension, 'deepseek', [...longChat(58), ...ENDING])).url);
  await page.getByText(ANSWER).hover();
  await expect(async () => {
    await page.mouse.wheel(0, -500);
    expect((await reading(page)).messages).toBeGreaterThan(16);
  }).toPass({ intervals: [600] });
  const fresh = await handOff(page);
  await expect.poll(() => draft(fresh)).toContain(ANSWER);
});

test('a redesign is found by the check, reported without the chat, and repaired by pointing', async ({
  page,
  extension,
  claude,
}) => {
  claude.set({ layout: 'earlier', redesigned: ['answers', 'anchor'] }).failHistory('not-found');
  const chat = claude.seed({ messages: [...longChat(4), ...ENDING], title: 'Secret plans' });
  await visit(page, chat);
  await ring(page).waitFor();
  await openPanel(extension, page, 'Check this site');
  await expect(panel(page).getByRole('definition')).toHaveText([
    /Works/,
    /Could not be read/,
    /missing/,
    /floats/,
    /Works/,
  ]);
  expect(await violations(page, 'respool-teacher')).toEqual([]);

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await panel(page).getByRole('button', { name: 'Copy report' }).click();
  await expect(panel(page).getByRole('button', { name: 'Copied' })).toBeVisible();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(/path: \/chat\/\*[\s\S]*page: fails[\s\S]*\[data-testid=user-message\]/);
  expect(report).not.toMatch(/Larkspur|Heron|Secret|replica-session|[\da-f]{8}/);

  await panel(page).getByRole('button', { name: 'Repair by pointing' }).click();
  await pointAtEnding(page);
  await saveLesson(page);
  await expect.poll(() => reading(page)).toMatchObject({ messages: 6 });
  const fresh = await handOff(page);
  await expect.poll(() => draft(fresh)).toContain(ANSWER);
});
