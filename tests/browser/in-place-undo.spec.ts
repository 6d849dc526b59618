import { expect, reading } from './fixtures';
import { chatOf, filler, test, tokens } from './in-place';
import { DRAIN, expand, hint, marker, RULE, say, summarized, TRIGGER } from './llama-page';
import { summarizeNow } from './summarizer';

test('Undo sends the full history, through a reload, until the user summarizes again', async ({
  page,
  llama,
  open,
}) => {
  await open(chatOf(28));
  await expand(page);
  await expect(marker(page)).toContainText(RULE);
  await expect(marker(page)).toContainText('saved');
  await expect(marker(page)).not.toContainText('will not fit');
  await marker(page).getByRole('button', { name: 'Undo' }).click();
  await expect(marker(page)).toHaveCount(0);
  await expect.poll(() => tokens(page)).toBeGreaterThan(TRIGGER);
  await page.reload();
  await expect(hint(page)).toContainText('The full history is sent');
  await say(page, 'One.');
  expect(llama.sends[0].messages).toHaveLength(29);

  await hint(page).getByRole('button', { name: 'Summarize again' }).click();
  await summarized(page);
  await say(page, 'Two.');
  expect(llama.sends[1].tokens).toBeLessThan(DRAIN);
});

test('Undo warns when the history will not fit, and still nothing overflows', async ({ page, llama, open }) => {
  await open(chatOf(60));
  await expand(page);
  await expect(marker(page)).toContainText('will not fit in the window of 4.1K');
  await marker(page).getByRole('button', { name: 'Undo' }).click();
  await expect(hint(page)).toContainText('will not fit');
  await say(page, 'One.');
  expect(llama.sends.map(({ status }) => status)).toEqual([200]);
  await expect(marker(page)).toContainText('Oldest messages hidden');
  await summarizeNow(page);
  await summarized(page);
});

test('an edit, a regeneration or a deletion inside the span plans again', async ({ page, llama, open }) => {
  await open(chatOf(60));
  await expand(page);
  const edited = 'Always write dates as YYYY-MM-DD in every answer.';
  await page.evaluate((text) => app.rewrite(0, `${text} Thanks.`), edited);
  await expect(marker(page)).toContainText(edited);
  await say(page, 'One.');
  expect(llama.sends[0].body).toContain(edited);
  expect(llama.sends[0].body).not.toContain(RULE);

  await page.evaluate(() => app.regenerate(41));
  expect(llama.sends[1]).toMatchObject({ status: 200 });
  expect(llama.sends[1].messages.at(-1).content).toBe(filler(40));
  expect(llama.sends[1].body).not.toMatch(/Point (4[1-9]|5\d)/);
  await summarized(page);

  await page.evaluate(() => app.deleteFrom(6));
  await expect(marker(page)).toHaveCount(0);
  await expect.poll(() => reading(page)).toMatchObject({ messages: 6 });
  await say(page, 'Two.');
  expect(llama.sends[2].messages).toHaveLength(7);
});
