import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { arrived, counted, exchange, expect, test, visit } from './fixtures';
import { launch } from './launch';
import { filesHolding } from './profile';
import { START } from './review-chat';
import { button, choose, editNote, noteBox, noteIn, openReview, pinLine, startFromReview } from './review-page';

test('a temporary chat is reviewed and sent without touching the disk, even after its tab has closed', async ({
  replicas,
}) => {
  const profile = mkdtempSync(join(tmpdir(), 'respool-'));
  const browser = await launch(replicas, { profile });
  // Letters in no order, so that compression leaves them whole.
  const secrets = ['Hn3cYf8gLd5sVu6e', 'Qz7vKx2mWp9jRb4t', 'Tj6wBn4xCk8rMf2y', 'Vd9pGs3hZq5kNw7c'];
  const [said, pinned, edited, next] = secrets;
  try {
    await expect.poll(() => browser.context.pages().length).toBe(2);
    const page = await browser.context.newPage();
    const claude = await replicas.site('claude');
    await visit(page, claude.seed({ messages: exchange(`The password is ${said}.`, 'Noted.'), temporary: true }));
    await counted(page, 2);
    await pinLine(page, pinned);
    const review = await openReview(page);
    await browser.killWorker();
    await review.getByLabel('What comes next').pressSequentially(next);
    await review.keyboard.press('Enter');
    await editNote(review, (note) => note.replace('Noted.', `Noted, ${edited}.`));
    await noteBox(review).press('End');
    await noteBox(review).press('Space');
    // The browser writes its session file a few seconds after a change.
    await review.waitForTimeout(8000);
    await page.close();
    await browser.killWorker();
    await choose(review, 'Size', 'brief');
    await expect(review.locator('footer')).toContainText('The chat is no longer open');
    await expect(review.getByLabel('Size', { exact: true })).toHaveValue('standard');
    const fresh = await startFromReview(review);
    const note = await arrived(fresh);
    for (const secret of secrets) expect(note).toContain(secret);
    expect(fresh.url()).toBe(claude.url({ temporary: true }));
    await browser.close();

    const holding = (text) => filesHolding(profile, text);
    expect(holding('review.html'), 'the search finds what is stored').not.toEqual([]);
    expect(secrets.flatMap(holding)).toEqual([]);
  } finally {
    await browser.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
});

test.describe(() => {
  test.use({ ownBrowser: {} });

  test('a chat in a private window is reviewed in an ordinary one, and continues in private', async ({
    claude,
    context,
    extension,
  }) => {
    await extension.allowInPrivate();
    // The test tool cannot drive a private tab, so one of our own pages speaks to it.
    const ours = await extension.open('options.html');
    const { tabs } = await ours.evaluate(
      (url) => chrome.windows.create({ url, incognito: true }),
      claude.seed(START).url,
    );
    const ask = (id, method) => chrome.tabs.sendMessage(id, { service: 'page', method }).catch(() => undefined);
    const inTab = async (id, method) => (await ours.evaluate(`(${ask})(${id}, '${method}')`))?.value;
    await expect.poll(async () => (await inTab(tabs[0].id, 'meter'))?.reading?.messages).toBe(4);
    await ours.evaluate(
      (input) => chrome.runtime.sendMessage({ service: 'tab-handoff', method: 'review', input }),
      tabs[0].id,
    );
    const reviewTab = () => context.pages().find((tab) => tab.url().endsWith('review.html'));
    await expect.poll(reviewTab).toBeDefined();
    const note = await noteIn(reviewTab());
    await button(reviewTab(), 'Start fresh chat').click();
    const freshTabs = () => ours.evaluate((url) => chrome.tabs.query({ url }), claude.url());
    await expect.poll(freshTabs).toMatchObject([{ incognito: true }]);
    await expect.poll(async () => inTab((await freshTabs())[0].id, 'draft')).toBe(note);
    for (const table of ['chats', 'notes', 'preferences']) expect(await extension.rows(table)).toEqual([]);
  });
});
