import { join } from 'node:path';
import { claudeExport } from '../samples/exports';
import { violations } from './axe';
import { expect, test, visit } from './fixtures';
import { choose, jsonFile, libraryWith, listed, outcome, passages, pickerIn, searchField } from './library-page';

const REPLY =
  '# Ferry\n\n1. **Book** the `cabin` at [the pier](https://pier.example)\n\n| | Time |\n|-|-|\n| Oban | 23:40 |\n\n```\nboard()\n```';
const CHATS = [
  claudeExport('c1', 'A title long enough to need more than one line in a narrow window', ['Which ferry?', REPLY]),
  { conversation_id: 'g', title: 'Blank' },
];

async function expectAccessible(frame) {
  expect(await violations(frame)).toEqual([]);
  expect(await frame.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 1280],
  ['light', 320],
] as const) {
  test(`the library passes axe-core in ${colorScheme} at ${width} pixels`, async ({ extension }) => {
    const page = await extension.open('library.html#storage');
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 700 });
    await choose(page, 'Restore…', join(import.meta.dirname, '../samples/version-1.backup'));
    await outcome(page).getByText('Restored').waitFor();
    await choose(page, 'Import…', jsonFile(CHATS));
    await outcome(page).getByText('Imported').waitFor();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Delete everything…' }).click();
    await expectAccessible(page);
    await page.keyboard.press('Escape');

    await page.goto(await extension.url('library.html'));
    await listed(page).first().waitFor();
    await expectAccessible(page);
    await listed(page).filter({ hasText: 'timetable' }).click();
    await page.getByText('File times.csv').click();
    await page.getByRole('list', { name: 'Lines' }).waitFor();
    await expectAccessible(page);
    await page.goBack();
    await searchField(page).fill('cabin');
    await passages(page).waitFor();
    await expectAccessible(page);
    await passages(page).click();
    await page.getByRole('table').waitFor();
    await expectAccessible(page);
  });

  test(`the picker passes axe-core in ${colorScheme} at ${width} pixels`, async ({ page, claude, extension }) => {
    await libraryWith(extension, CHATS);
    await page.bringToFront();
    await page.setViewportSize({ width, height: 500 });
    await visit(
      page,
      claude.set({ theme: colorScheme }).seed([
        { role: 'user', content: 'Go on.' },
        { role: 'assistant', content: 'recall: title' },
      ]),
    );
    await page.locator('respool-recall').getByRole('button').press('Enter');
    const picker = await pickerIn(page);
    await picker.getByRole('checkbox').check();
    await picker.getByText('Read the note').click();
    await expectAccessible(picker);
    await picker.getByRole('searchbox').fill('ferry');
    await picker.getByRole('checkbox', { name: /Oban/ }).check();
    await expectAccessible(picker);
  });
}
