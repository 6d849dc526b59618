import { readFileSync } from 'node:fs';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { arrived, exchange, expect, longChat, setDraft, test } from './fixtures';
import { addFact, losses, MINE, pickTurn, reviewOf, START } from './review-chat';
import { button, choose, editNote, noteBox, noteIn, startFromReview, withoutLine } from './review-page';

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
