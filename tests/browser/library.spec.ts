import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chatgptExport, claudeExport, zipOf } from '../samples/exports';
import { chatTexts } from '../support/big-library';
import { draft, exchange, expect, handOff, longChat, reading, send, test, visit, whenReady } from './fixtures';
import { BUILD, launch } from './launch';
import {
  backUp,
  choose,
  confirmDelete,
  jsonFile,
  libraryWith,
  listed,
  outcome,
  passages,
  searchField,
} from './library-page';

const SAMPLE = join(import.meta.dirname, '../samples/version-1.backup');
const BREAD = chatgptExport('g1', 'Rye bread', [
  'How long should the dough rest?',
  'Let the **dough** rest two hours.',
]);
const TIDES = claudeExport('c1', 'Tides', ['When is high tide at the café?', 'At noon, so knead the dough early.']);

function withLog(log: string) {
  const chat = claudeExport('c2', 'Build', ['Why does it fail?', 'See the log.']);
  chat.chat_messages[0].attachments.push({ file_name: 'build.log', extracted_content: log });
  return chat;
}

function manyChats(count: number) {
  return Array.from({ length: count }, (_, at) =>
    claudeExport(`c${at}`, `Chat ${at}`, [
      ...chatTexts(at, 100).map((text) => text.slice(0, 600)),
      `marker number${at}x`,
    ]),
  );
}

test('a question brings up the standing instruction that bears on it', async ({ extension }) => {
  const towns = ['Porto', 'Braga', 'Faro'].flatMap((town) => [
    `Which hotel should I book in ${town}?`,
    'The one by the river.',
  ]);
  const page = await libraryWith(extension, [
    claudeExport('c3', 'Trip', ['Hello. Always give a hotel’s price in euros.', 'Noted.', ...towns]),
  ]);
  await searchField(page).fill('Which hotel should I book?');
  await expect(passages(page).nth(3)).toHaveText(
    /User · Claude · .* · May apply here… Always give a hotel’s price in euros\.$/,
  );
  await passages(page).nth(3).click();
  await expect(page.getByText('Hello. Always give')).toBeInViewport();
});

test('an export is imported, searched as one types, and read', async ({ extension }) => {
  const page = await extension.open('library.html');
  const zip = await zipOf({ 'conversations-000.json': [BREAD, { conversation_id: 'g2', title: 'Blank' }] });
  await choose(page, 'Import…', [
    { name: 'export.zip', mimeType: 'application/zip', buffer: Buffer.from(await zip.arrayBuffer()) },
    jsonFile([TIDES]),
    jsonFile('[{', 'broken.json'),
  ]);
  await expect(outcome(page)).toContainText('Imported 2 chats (2 new). 4 messages in all.');
  await expect(outcome(page)).toContainText('removed after 90 days');
  await expect(outcome(page)).toContainText('Skipped 1: no messages');
  await expect(outcome(page)).toContainText('broken.json: It ends too early.');
  await expect(listed(page)).toHaveCount(2);

  await searchField(page).pressSequentially('DOU');
  await expect(passages(page)).toHaveCount(3);
  await expect(passages(page).filter({ hasText: 'Let the dough rest' }).locator('mark')).toHaveText('dough');
  await page.getByLabel('Search in').selectOption('Claude');
  await expect(passages(page)).toHaveText([/Tides.*Assistant · Claude · Mar 1, 2025.*knead/]);
  await searchField(page).fill('cafe tide');
  await expect(passages(page).locator('mark')).toHaveText(['tide', 'café']);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article').locator('[aria-current=true] mark')).toHaveText(['tide', 'café']);
  await expect(page.getByRole('link', { name: 'Open on Claude' })).toHaveAttribute('href', 'https://claude.ai/chat/c1');
});

test('a result deep in a long chat opens in its place', async ({ extension }) => {
  const texts = Array.from({ length: 400 }, (_, at) => `Message m${at}x`);
  const page = await libraryWith(extension, [claudeExport('c1', 'Long', texts)]);
  await searchField(page).fill('m250x');
  await passages(page).click();
  await expect(page.getByRole('article').locator('mark')).toBeInViewport();
  await page.getByRole('button', { name: 'Go to the end' }).click();
  await expect(page.getByText('Message m399x')).toBeVisible();
});

test('a backup restores chains, notes, pins and settings, and a damaged one changes nothing', async ({ extension }) => {
  const page = await extension.open('library.html');
  await choose(page, 'Restore…', jsonFile(readFileSync(SAMPLE, 'utf8').replace('Noted', 'Nixed')));
  await expect(outcome(page)).toContainText('nothing was changed');
  await expect(listed(page)).toHaveCount(0);

  await choose(page, 'Restore…', SAMPLE);
  await expect(outcome(page)).toHaveText('Restored 2 chats (2 new).');
  const saved = await backUp(page);
  expect(readFileSync(saved, 'utf8')).toContain('"triggerPercent":60');
  await confirmDelete(page);
  await expect(listed(page)).toHaveCount(0);
  await choose(page, 'Restore…', saved);
  await expect(page.getByText('Chain of 2 chats')).toBeVisible();
  await listed(page).filter({ hasText: '1 note · 1 pin' }).click();
  await expect(page.getByRole('article')).toContainText('Times are local.');
  await expect(page.getByRole('button', { name: 'Copy summary' })).toBeVisible();
  await page.getByRole('button', { name: 'Copy note' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  await searchField(page).focus();
  await page.keyboard.press('ControlOrMeta+V');
  await expect(searchField(page)).toHaveValue('The night ferry leaves Oban at 23:40.');
});

test('a deleted chat or site leaves the list and the results', async ({ extension }) => {
  const page = await libraryWith(extension, [BREAD, TIDES]);
  await searchField(page).fill('dough');
  await expect(passages(page)).toHaveCount(3);
  await confirmDelete(
    page,
    page
      .getByRole('main')
      .getByRole('listitem')
      .filter({ hasText: 'ChatGPT' })
      .getByRole('button', { name: 'Delete…' }),
  );
  await expect(passages(page)).toHaveCount(1);
  await passages(page).click();
  await page.getByRole('heading', { name: 'Tides' }).waitFor();
  await confirmDelete(page, page.getByRole('button', { name: 'Delete…' }));
  await expect(page.getByText('No passage matches.')).toBeVisible();
});

test('indexing goes on after the worker is killed, and results catch up', async ({ extension }) => {
  const page = await extension.open('library.html');
  await searchField(page).fill('marker');
  await choose(page, 'Import…', jsonFile(manyChats(19)));
  for (let kills = 0; kills < 5; kills++) {
    await page.waitForTimeout(200);
    await extension.killWorker();
  }
  await expect(page.getByText('19 passages.', { exact: true })).toBeVisible();
});

test('a restore that is cut short is finished by running it again', async ({ extension }) => {
  let page = await libraryWith(extension, manyChats(60));
  const saved = await backUp(page);
  await confirmDelete(page);
  await expect(listed(page)).toHaveCount(0);
  await choose(page, 'Restore…', saved);
  await listed(page).first().waitFor();
  await Promise.all([page.close(), extension.killWorker()]);

  page = await extension.open('library.html');
  await choose(page, 'Restore…', saved);
  await expect(outcome(page)).toHaveText(/^Restored 60 chats \([1-5]\d? new\)/);
  await expect(page.getByRole('definition').nth(1)).toHaveText('6,060');
  await searchField(page).fill('number59x');
  await expect(passages(page)).toHaveCount(1);
});

/** Makes every stored chat look as if it was last opened that long ago. */
function age(page, days: number) {
  return page.evaluate(
    async (time) => {
      const done = (target, event) =>
        new Promise((resolve) => target.addEventListener(event, () => resolve(target.result)));
      const database = await done(indexedDB.open('respool'), 'success');
      const store = database.transaction('chats', 'readwrite').objectStore('chats');
      for (const row of await done(store.getAll(), 'success')) store.put({ ...row, openedAt: time, renewedAt: time });
      await done(store.transaction, 'complete');
      database.close();
    },
    Date.now() - days * 86_400_000,
  );
}

test('old transcripts expire, but not one behind a note, nor one opened while its history fails', async ({
  page,
  claude,
  extension,
}) => {
  const [noted, reopened, forgotten] = ['Noted', 'Reopened', 'Forgotten'].map((title) =>
    claude.seed({ title, messages: exchange(`${title} lighthouse`, 'Yes.') }),
  );
  for (const chat of [forgotten, reopened, noted]) {
    await visit(page, chat);
    await expect.poll(async () => (await extension.rows('chats')).map(({ chatId }) => chatId)).toContain(chat.id);
  }
  await (await whenReady(await handOff(page))).close();
  await page.goto('about:blank');
  const blank = await extension.open('manifest.json');
  await age(blank, 89);
  claude.failHistory('not-found');
  await page.bringToFront();
  await visit(page, reopened);
  const renewed = async () =>
    (await extension.rows('chats')).filter(({ renewedAt }) => renewedAt > Date.now() - 3_600_000);
  await expect.poll(renewed).toMatchObject([{ title: 'Reopened' }]);

  const library = await extension.open('library.html');
  await library.getByLabel('Remove a transcript').selectOption('30 days');
  await expect
    .poll(() => library.evaluate(async () => JSON.stringify(await chrome.storage.local.get())))
    .toContain('"expiryDays":30');
  await library.reload();
  await expect(listed(library)).toHaveCount(2);
  await searchField(library).fill('lighthouse');
  await expect(passages(library)).toHaveCount(2);
  await passages(library).filter({ hasText: 'Noted' }).click();
  await expect(library.getByText('The transcript has expired.')).toBeVisible();
});

test('a chain made by a handoff comes back from its backup, and a temporary chat is not in it', async ({
  page,
  gemini,
  claude,
  extension,
}) => {
  await visit(page, claude.seed({ messages: exchange('The password is heron.', 'Noted.'), temporary: true }));
  await expect.poll(() => reading(page)).toMatchObject({ messages: 2 });
  await (await whenReady(await handOff(page))).close();
  await page.bringToFront();
  await visit(page, gemini.seed(exchange('Plan a trip to Oban', 'Take the train.')));
  await expect.poll(() => reading(page)).toMatchObject({ messages: 2 });
  const fresh = await whenReady(await handOff(page));
  await expect.poll(() => draft(fresh)).toContain('Oban');
  await send(fresh);

  const library = await extension.open('library.html');
  const chain = [/^Plan a trip to Oban.*2 messages.*1 note/, /2 messages/];
  await expect(listed(library)).toHaveText(chain);
  await library.getByText('Chain of 2 chats').waitFor();
  await Promise.all([page.close(), fresh.close()]);
  const saved = await backUp(library);
  expect(readFileSync(saved, 'utf8')).not.toContain('heron');
  await confirmDelete(library);
  await expect(listed(library)).toHaveCount(0);
  await choose(library, 'Restore…', saved);
  await expect(listed(library)).toHaveText(chain);
  await expect(library.getByText('Chain of 2 chats')).toBeVisible();
});

test('a 5 MB log is searched and read, and a slow pattern can be stopped', async ({ extension }) => {
  const lines = Array.from({ length: 100_000 }, (_, at) => `step ${at + 1} ${'a'.repeat(40)}!`);
  lines[76_543] = 'ERROR 4012 linker exploded';
  const page = await libraryWith(extension, [withLog(lines.join('\n'))]);
  await searchField(page).fill('linker');
  await passages(page).filter({ hasText: 'File build.log' }).click();
  const shown = page.getByRole('list', { name: 'Lines' }).getByRole('listitem');
  await expect(shown.filter({ hasText: 'exploded' })).toBeVisible();

  const field = page.getByLabel('Find text');
  await field.fill('/(a+)+$/');
  await page.waitForTimeout(600);
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(page.getByText('Stopped.')).toBeVisible();
  await field.fill('/(a*)*$x/');
  await expect(page.getByText('too slow')).toBeVisible();
  await field.fill('/error \\d+/');
  await expect(shown).toHaveText(['76544ERROR 4012 linker exploded']);
  await field.fill('lines 99,999-100,000');
  await expect(shown).toHaveText([/^99999step 99999/, /^100000step/]);
  await field.fill('/(/');
  await expect(page.getByText('not a valid pattern')).toBeVisible();
});

test('markup in a chat stays text', async ({ extension, replicas }) => {
  const markup = 'boom <img src="https://evil.example/x" onerror="document.title=1"><script>document.title=1</script>';
  const chat = withLog(markup);
  const reply = `${markup}\n\n![x](https://evil.example/y) [link](javascript:alert(1))\n\n<iframe src="https://evil.example">`;
  const page = await libraryWith(extension, [{ ...chat, name: markup }, claudeExport('c3', markup, [markup, reply])]);
  await searchField(page).fill('boom');
  await expect(passages(page)).toHaveCount(3);
  for (const passage of await passages(page).all()) {
    await passage.click();
    await expect(page.getByRole('article').locator('[aria-current=true]')).toContainText(markup);
    await expect(page.locator('.library').locator('img, script, iframe, [href^=javascript]')).toHaveCount(0);
  }
  expect(replicas.strays).toEqual([]);
});

test('a full disk is reported, and the meter, the handoff and the library still work', async ({
  replicas,
  claude,
  chatgpt: _,
}, { outputDir }) => {
  // The browser ignores a quota while the extension holds `unlimitedStorage`.
  cpSync(BUILD, outputDir, { recursive: true });
  const manifest = join(outputDir, 'manifest.json');
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace(/,"unlimitedStorage"|"unlimitedStorage",/, ''));
  const extension = await launch(replicas, { extension: outputDir });
  try {
    const blank = await extension.open('manifest.json');
    const session = await extension.context.newCDPSession(blank);
    // The worker's own code counts toward the quota, once it is installed.
    const { usage } = await blank.evaluate(() =>
      navigator.serviceWorker.ready.then(() => navigator.storage.estimate()),
    );
    const origin = (await extension.url('')).slice(0, -1);
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: usage + 1e6 });
    const page = await libraryWith(extension, [BREAD]);
    await choose(page, 'Import…', jsonFile(manyChats(40)));
    await expect(outcome(page)).toContainText('The disk is full.');
    await listed(page).filter({ hasText: 'Rye bread' }).click();
    await expect(page.getByRole('article')).toContainText('rest two hours');

    const chat = await visit(await extension.context.newPage(), claude.seed(longChat(600)));
    await expect.poll(() => reading(chat)).toMatchObject({ messages: 600, coverage: 'complete' });
    const fresh = await whenReady(await handOff(chat));
    await expect.poll(() => draft(fresh)).toContain('Respool');
    await expect(page.getByRole('alert')).toContainText('Something could not be saved. The disk is full.');

    const [started] = await Promise.all([
      extension.context.waitForEvent('page'),
      page.getByRole('button', { name: 'Start fresh chat' }).click(),
    ]);
    await expect.poll(() => draft(started).catch(() => '')).toContain('dough');
  } finally {
    await extension.close();
  }
});
