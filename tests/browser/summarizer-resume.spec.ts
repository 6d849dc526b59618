import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { longTurns, marksIn } from '../fakes/long-chat';
import { llamaServer } from '../fakes/openai-format';
import { expect } from './fixtures';
import { launch } from './launch';
import { openChat, section, storedIn, summarizeNow, test, useFakeModel, WRITTEN } from './summarizer';

/** Only the request that was under way may have been sent twice. */
function expectEachPaidOnce(fake) {
  const paid = fake.generations.filter(({ finished }) => finished).map(({ user }) => user);
  expect(new Set(paid).size).toBe(paid.length);
  const marks = marksIn(paid.join());
  expect(marks).toEqual([...marks.keys()]);
  expect(paid.at(-1)).toContain('Merge them');
}

test('a job goes on after its worker is killed, without paying again', async ({ extension, fakeApi, page, claude }) => {
  const { fake } = await useFakeModel(extension, fakeApi, llamaServer);
  fake.play({}, {}, {}, 'hang');
  await openChat(page, claude.seed(longTurns(15_000)));
  const status = await summarizeNow(page);
  await expect.poll(() => fake.generations.length).toBe(4);
  await expect(section(page).getByRole('progressbar')).toHaveAttribute('value', /^0\.[1-7]/);
  await extension.killWorker();
  await expect(status).toHaveText('Done.');
  expectEachPaidOnce(fake);
});

test('a killed worker is woken for its job even when the tab has been closed', async ({
  extension,
  fakeApi,
  page,
  claude,
}) => {
  const { fake } = await useFakeModel(extension, fakeApi, llamaServer);
  fake.play({}, 'hang');
  await openChat(page, claude.seed(longTurns(8000)));
  await summarizeNow(page);
  await expect.poll(() => fake.generations.length).toBe(2);
  await page.close();
  await extension.killWorker();
  await expect
    .poll(() => fake.generations.at(-1), { timeout: 90_000 })
    .toMatchObject({ finished: true, user: expect.stringContaining('Merge them') });
  expectEachPaidOnce(fake);
});

test('a job goes on after the browser restarts, with no tab open', async ({ replicas, fakeApi, claude }) => {
  const profile = mkdtempSync(join(tmpdir(), 'respool-'));
  let browser = await launch(replicas, { profile });
  try {
    const { fake } = await useFakeModel(browser, fakeApi, llamaServer);
    fake.play({}, {}, {}, 'hang');
    const page = await browser.context.newPage();
    await openChat(page, claude.seed(longTurns(15_000)));
    await summarizeNow(page);
    await expect.poll(() => fake.generations.length).toBe(4);
    await browser.close();
    browser = await launch(replicas, { profile });
    await expect.poll(() => storedIn(browser, ['summaries'])).toContain(WRITTEN);
    expectEachPaidOnce(fake);
  } finally {
    await browser.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
});
