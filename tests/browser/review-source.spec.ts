import { parseNote } from '../../lib/note/parse-note';
import { arrived, counted, exchange, expect, send, setDraft, test, visit } from './fixtures';
import { reviewOf, START } from './review-chat';
import { button, choose, noteIn, startFromReview } from './review-page';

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
