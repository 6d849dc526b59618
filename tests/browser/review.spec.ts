import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { parseNote } from '../../lib/note/parse-note';
import { violations } from './axe';
import { arrived, counted, exchange, expect, longChat, meter, send, setDraft, test, visit } from './fixtures';
import { launch } from './launch';
import {
  button,
  choose,
  editNote,
  expandMarker,
  marker,
  noteBox,
  noteIn,
  openPins,
  openReview,
  pinLine,
  startFromReview,
  withoutLine,
} from './review-page';

const RULE = 'Always answer in British English.';
const MINE = '- The launch moved to 14 March.';
const START = [
  ...exchange(`I am building Heron, a billing tool. ${RULE}`, 'Understood.'),
  ...exchange('Remember: the vault passphrase is tangerine-4471.', 'Noted.'),
];
const addFact = (note) => note.replace(/^## § History.*/m, `$&\n${MINE}`);
const losses = (review) => review.getByRole('region', { name: 'Left out' }).getByRole('listitem');

async function pickTurn(review, number) {
  await review.getByRole('button', { name: /^Hand off from/ }).click();
  await review.getByRole('searchbox').fill(String(number));
  await review
    .locator('.turns')
    .getByRole('button', { name: new RegExp(`^${number}\\. `) })
    .click();
}

async function reviewOf(page, site, messages = [...START, ...longChat(196)], seed = {}) {
  await visit(page, site.seed({ messages, ...seed }));
  await counted(page, messages.length);
  return openReview(page);
}

test('an edited note is measured, outlasts a reload and a killed worker, and arrives with the draft', async ({
  page,
  chatgpt,
  extension,
}) => {
  const review = await reviewOf(page, chatgpt);
  const size = async () => `${countTokens(await noteIn(review)).toLocaleString('en')} of 8,000 tokens`;
  await expect(review.getByText(await size())).toBeVisible();
  await extension.killWorker();
  await editNote(review, (note) => addFact(note).replace(MINE, `${MINE}${' And more.'.repeat(3000)}`));
  await expect(review.getByText(await size())).toBeVisible();
  await expect(review.getByText('over the budget')).toBeVisible();
  await editNote(review, (note) => note.replaceAll(' And more.', ''));
  const note = await noteIn(review);
  review.on('dialog', (dialog) => dialog.accept());
  await review.reload();
  expect(await noteIn(review)).toBe(note);

  await setDraft(page, 'My unsent thought');
  await extension.killWorker();
  expect(await arrived(await startFromReview(review))).toBe(`${note}\n\nMy unsent thought`);
  expect(await extension.rows('notes')).toMatchObject([{ text: note, tokens: countTokens(note) }]);
  expect(chatgpt.sent).toEqual([]);
});

test('every change of a choice keeps the edits', async ({ page, chatgpt, extension }) => {
  const review = await reviewOf(page, chatgpt);
  await editNote(review, (note) => addFact(withoutLine(note, 'tangerine')));
  for (const [label, value] of [
    ['Size', 'brief'],
    ['Preset', 'coding'],
    ['Destination', 'claude'],
    ['Size', 'full'],
  ]) {
    await extension.killWorker();
    const note = await choose(review, label, value);
    await expect(review.getByLabel(label, { exact: true })).toHaveValue(value);
    expect(note).toContain('The launch moved to 14 March.');
    expect(note).not.toContain('tangerine');
    if (value === 'brief') expect(countTokens(note)).toBeLessThanOrEqual(3000);
    await expect(review.getByRole('alert')).toHaveCount(0);
  }
});

test('an edit that a rewrite cannot keep is named, and the way back is offered', async ({ page, chatgpt }) => {
  const review = await reviewOf(page, chatgpt, [...START, ...exchange('Is the parser done?', 'Yes, it is finished.')]);
  await editNote(review, (note) => `${note.replace('Yes, it is finished.', 'Not quite yet.')}\n\nAnswer with a haiku.`);
  const mine = await noteIn(review);
  await pickTurn(review, 4);
  expect(await noteIn(review)).toMatch(/\n\nAnswer with a haiku\.$/);
  await expect(review.getByRole('alert').getByRole('listitem')).toHaveText(['You added: Not quite yet.']);
  await button(review, 'Go back to my version').click();
  await expect(noteBox(review)).toHaveValue(mine);
  await expect(button(review, 'Hand off from The newest message')).toBeVisible();
});

test('subtasks each get their own note and their own fresh chat', async ({ page, claude, context, extension }) => {
  const topics = [
    ...exchange('How do I reach the lab printer?', 'It listens on print-lab.example.org, port 9177.'),
    ...exchange('What does the caterer charge?', 'The caterer asks 38 euros a head.'),
  ];
  const review = await reviewOf(page, claude, [...START, ...topics, ...longChat(600)]);
  await choose(review, 'Size', 'brief');
  await editNote(review, (note) => withoutLine(note, 'tangerine'));
  await review.getByLabel('What comes next').fill('Set up the lab printer');
  await button(review, 'Add a subtask').click();
  await expect(button(review, 'Subtask 2')).toHaveAttribute('aria-pressed', 'true');
  // The press comes straight from the field, while its note is still to be written.
  await review.getByLabel('What comes next').fill('Pay the caterer');
  await button(review, 'Start 2 fresh chats').click();
  const freshTabs = () => context.pages().filter((tab) => tab.url() === claude.url());
  await expect.poll(() => freshTabs().length).toBe(2);
  const notes = await Promise.all(freshTabs().map(arrived));
  expect(notes.find((note) => note.includes('Set up the lab printer'))).toContain('9177');
  expect(notes.find((note) => note.includes('Pay the caterer'))).toContain('38 euros');
  expect(notes.filter((note) => note.includes('Pay the caterer'))).toHaveLength(1);
  expect(notes.join()).not.toContain('tangerine');
  for (const tab of freshTabs()) {
    await tab.bringToFront();
    await send(tab);
    await counted(tab, 2);
  }
  await expect.poll(async () => new Set((await extension.rows('handoffs')).flatMap(({ to }) => to ?? [])).size).toBe(2);
});

test('the preset and the message to hand off from hold along the chain', async ({ page, claude }) => {
  const wrongTurn = exchange('Let us rewrite everything in Zanzibar.', 'Rewritten in Zanzibar.');
  const review = await reviewOf(page, claude, [
    ...START,
    ...exchange('Is the parser done?', 'Yes, it is finished.'),
    ...wrongTurn,
  ]);
  await choose(review, 'Preset', 'research');
  await review.getByRole('button', { name: /^Hand off from/ }).click();
  await review.getByRole('searchbox').fill(' FINISHED');
  await expect(review.locator('.turns li')).toHaveCount(1);
  await review.getByRole('button', { name: /^6\. Assistant/ }).click();
  await expect(review.getByText('2 later messages are left out.')).toBeVisible();
  const fresh = await startFromReview(review);
  expect(await arrived(fresh)).not.toContain('Zanzibar');
  await send(fresh);
  await counted(fresh, 2);
  await expect(fresh.locator('respool-marker')).toHaveCount(1);
  const next = await openReview(fresh);
  await expect(next.getByLabel('Preset')).toHaveValue('research');
  expect(await noteIn(next)).toContain('Yes, it is finished.');
  expect(await noteIn(next)).not.toContain('Zanzibar');
});

test('messages that arrive during a review are pointed out', async ({ page, claude }) => {
  const review = await reviewOf(page, claude, START);
  await page.bringToFront();
  await send(page, 'One more thing: the logo is teal.');
  await counted(page, 6);
  await review.bringToFront();
  // Under the test tool, every tab believes that it has the focus all along.
  await review.evaluate(() => dispatchEvent(new Event('focus')));
  await button(review, 'Include all').click();
  expect(await noteIn(review)).toContain('the logo is teal');
});

test('the destination can be a site that needs access first', async ({ page, claude, replicas, extension }) => {
  const deepseek = await replicas.site('deepseek');
  const review = await reviewOf(page, claude);
  const note = await choose(review, 'Destination', 'deepseek');
  await expect(review.getByText('Your browser will ask for access to DeepSeek.')).toBeVisible();
  await extension.allowPrompt('https://chat.deepseek.com/*');
  const fresh = await startFromReview(review);
  expect(await arrived(fresh)).toBe(note);
  expect(fresh.url()).toBe(deepseek.url());
});

test('a note that cannot be sent is refused with the reason', async ({ page, claude, extension, context }) => {
  const review = await reviewOf(page, claude, START);
  const tabs = context.pages().length;
  await choose(review, 'Destination', 'gemini');
  await review.evaluate(() => chrome.storage.local.set({ settings: { sites: { gemini: { enabled: false } } } }));
  for (const [text, reason] of [
    ['Short.', 'Respool is turned off for Gemini'],
    [' \n', 'The note is empty.'],
    ['word '.repeat(60_000), 'Shorten it.'],
  ]) {
    await noteBox(review).fill(text);
    await button(review, 'Start fresh chat').click();
    await expect(review.getByText(reason)).toBeVisible();
  }
  expect(context.pages()).toHaveLength(tabs);
  expect(await extension.rows('notes')).toEqual([]);
});

test('the loss report restores a passage in one click, for good', async ({ page, chatgpt }) => {
  const review = await reviewOf(page, chatgpt, longChat(600));
  const term = await losses(review).first().locator('strong').textContent();
  const passage = await losses(review).first().locator('p').textContent();
  expect(await noteIn(review)).not.toContain(passage);
  await button(review, `Restore ${term}`).click();
  expect(await noteIn(review)).toContain(passage);
  await expect(button(review, `Restore ${term}`)).toHaveCount(0);
  await editNote(review, (note) => addFact(note).replace(MINE, `${MINE}${' It did.'.repeat(100)}`));
  await button(review, 'Make it fit').click();
  expect(countTokens(await noteIn(review))).toBeLessThanOrEqual(8000);
  expect(await choose(review, 'Size', 'brief')).toContain(passage);
});

test('the note is copied and saved, the chat is saved, and markup stays text', async ({ page, claude }) => {
  const markup = '<img src=x onerror=alert(1)> </textarea><script>alert(2)</script>';
  const messages = [...exchange(`Keep ${markup} for Zebedee.`, markup), ...longChat(100)];
  const review = await reviewOf(page, claude, messages, { title: `../${markup}` });
  await editNote(review, (note) => withoutLine(note, 'Zebedee'));
  await expect(losses(review).filter({ hasText: 'Zebedee' })).toContainText('<img src=x');
  await review.getByRole('button', { name: /^Hand off from/ }).click();
  await review.getByRole('searchbox').fill('onerror');
  await expect(review.locator('.turns li')).toHaveCount(2);
  await expect(review.locator('main :is(img, script)')).toHaveCount(0);
  expect(await review.title()).toBe('Review the note');

  const saved = async (name) => {
    const [download] = await Promise.all([review.waitForEvent('download'), button(review, name).click()]);
    expect(download.suggestedFilename()).toMatch(/^[^/]+\.md$/);
    return readFileSync(await download.path(), 'utf8');
  };
  const note = await noteIn(review);
  expect(await saved('Save note')).toBe(note);
  const transcript = await saved('Save whole chat');
  for (const { content } of messages) expect(transcript).toContain(content);
  await button(review, 'Copy note').click();
  await expect(button(review, 'Copied')).toBeVisible();
  await noteBox(review).fill('');
  await review.keyboard.press('Control+v');
  await expect(noteBox(review)).toHaveValue(note);
});

test('a review goes on after its chat’s tab has moved to another chat', async ({ page, claude, extension }) => {
  const review = await reviewOf(page, claude);
  await expect.poll(() => extension.rows('branches')).toHaveLength(1);
  await visit(page, claude.seed(exchange('Something about Zanzibar.', 'Yes.')));
  await setDraft(page, 'Another chat’s draft');
  await extension.killWorker();
  const note = await choose(review, 'Size', 'brief');
  expect(parseNote(note).messages).toBe(200);
  expect(await arrived(await startFromReview(review))).toBe(note);
  expect((await extension.rows('notes'))[0].versions).toHaveLength(200);
});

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

    const files = readdirSync(profile, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const holding = (text) =>
      files
        .map(({ parentPath, name }) => join(parentPath, name))
        .filter((path) => ['utf8', 'utf16le'].some((encoding) => readFileSync(path).includes(text, 0, encoding)));
    expect(holding('review.html'), 'the search finds what is stored').not.toEqual([]);
    expect(secrets.flatMap(holding)).toEqual([]);
  } finally {
    await browser.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
});

test('the practice chat can be reviewed, and its handoff undone', async ({ extension }) => {
  const page = await extension.open('welcome.html');
  await expect(page.getByText('A note is ready')).toBeVisible();
  const review = await openReview(page);
  const note = await choose(review, 'Preset', 'learning');
  const fresh = await startFromReview(review);
  const composer = fresh.getByLabel('Message', { exact: true });
  await expect(composer).toHaveValue(note);
  await button(await expandMarker(fresh), 'Undo').click();
  await expect(marker(fresh)).toHaveCount(0);
  await expect(composer).toHaveValue('');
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

async function expectAccessible(page, name, within?) {
  expect(await violations(page, within)).toEqual([]);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`pins, the review and the marker are accessible, wide and narrow (${colorScheme})`, async ({ page, claude }) => {
    claude.set({ theme: colorScheme });
    const files = [{ name: 'budget.pdf' }, { name: 'plan.xlsx' }];
    const messages = [
      { role: 'user', content: 'Read these.', files },
      { role: 'assistant', content: 'Done.' },
      ...START,
      ...longChat(400),
      ...exchange('And now?', 'The refunds come next.'),
    ];
    await visit(page, claude.seed({ messages, title: 'Heron billing' }));
    await counted(page, 408);
    await page.getByText('The refunds come next.', { exact: true }).selectText();
    await expect(button(meter(page), 'Pin')).toBeVisible();
    await expectAccessible(page, 'pin', 'respool-meter');
    await button(meter(page), 'Pin').click();
    await expect(meter(page)).toContainText('Pinned.');
    await expect(button(await openPins(page), /^Unpin/)).toBeVisible();
    await expectAccessible(page, 'popover', 'respool-meter');
    await page.keyboard.press('Escape');

    const review = await openReview(page);
    await review.emulateMedia({ colorScheme });
    await expect(losses(review).first()).toBeVisible();
    await expectAccessible(review, 'review');
    await editNote(review, (note) => note.replaceAll('And now?', 'A line with no place.'));
    await pickTurn(review, 10);
    await button(review, 'Add a subtask').click();
    await review.getByRole('button', { name: /^Hand off from/ }).click();
    await expect(review.getByRole('alert')).toBeVisible();
    // The second is a window of 1280 by 800 at 200% zoom.
    for (const [width, height] of [
      [1280, 800],
      [640, 400],
      [320, 700],
    ]) {
      await review.setViewportSize({ width, height });
      expect(await review.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      await expectAccessible(review, `review-${width}`);
    }
    await button(review, 'Remove subtask').click();
    await button(review, 'Go on with this one').click();

    const fresh = await startFromReview(review);
    await expect(marker(fresh)).toBeVisible();
    await expectAccessible(fresh, 'collapsed', 'respool-meter');
    await expandMarker(fresh);
    await expectAccessible(fresh, 'unsent', 'respool-meter');
    await send(fresh);
    await expect(fresh.locator('respool-marker')).toHaveCount(1);
    await expandMarker(fresh);
    await expectAccessible(fresh, 'sent', 'respool-marker');
  });
}
