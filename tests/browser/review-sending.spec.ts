import { arrived, counted, exchange, expect, longChat, send, test } from './fixtures';
import { reviewOf, START } from './review-chat';
import {
  button,
  choose,
  editNote,
  expandMarker,
  marker,
  noteBox,
  noteIn,
  openReview,
  startFromReview,
  withoutLine,
} from './review-page';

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
