import { claudeExport } from '../samples/exports';
import { openExtensionPage, test } from './firefox';
import { expect } from './fixtures';

const textOf = (page) => page.evaluate(() => document.body.textContent);

test('Firefox: an import is read in the viewer, and comes into a composer by @@', async ({ firefox, claude }) => {
  const chat = claudeExport('c1', 'Ferry plans', ['The night ferry leaves Oban at 23:40.', 'Noted.']);
  chat.chat_messages[0].attachments.push({ file_name: 'times.csv', extracted_content: 'port,time\nMull,06:15' });
  const library = await openExtensionPage(firefox, 'library.html');
  await expect.poll(() => textOf(library)).toContain('Import and backup');
  await library.evaluate(
    (json) => {
      const chosen = new DataTransfer();
      chosen.items.add(new File([json], 'conversations.json'));
      Object.assign(document.querySelector('input[multiple]'), { files: chosen.files }).dispatchEvent(
        new Event('change'),
      );
    },
    JSON.stringify([chat]),
  );
  await expect.poll(() => textOf(library)).toContain('Imported 1 chat');
  await library.locator('.entry').click();
  await library.locator('summary').click();
  await expect.poll(() => textOf(library)).toContain('Mull,06:15');

  const page = await firefox.newPage();
  await page.goto(claude.url({}));
  await expect
    .poll(() => page.evaluate(() => document.querySelector('respool-meter')?.dataset.coverage))
    .toBe('complete');
  await page.click('[contenteditable=true]');
  await page.keyboard.type('@@oban');
  // The test cannot see into an extension's frame here. Enter ticks and then inserts, once there is something to.
  const pickerHasFocus = () => page.evaluate(() => document.activeElement.matches('respool-meter'));
  await expect.poll(pickerHasFocus).toBe(true);
  const draftAfterEnter = async () => {
    if (await pickerHasFocus()) await page.keyboard.press('Enter');
    return page.evaluate(() => window.replica.draft());
  };
  await expect.poll(draftAfterEnter, { intervals: [2000] }).toMatch(/^Quoted from “Ferry plans”.*\n> The night ferry/);
  expect(claude.sent).toEqual([]);
});
