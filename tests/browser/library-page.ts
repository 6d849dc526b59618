/** What a person does on the library page and in the picker. */
import { expect, type Page } from '@playwright/test';

export const searchField = (page: Page) => page.getByRole('searchbox');
export const passages = (page: Page) => page.getByRole('list', { name: 'Passages' }).getByRole('button');
export const listed = (page: Page) => page.getByRole('list', { name: 'Chats' }).getByRole('button');
export const outcome = (page: Page) => page.locator('.outcome');

export function jsonFile(content: unknown, name = 'conversations.json') {
  return {
    name,
    mimeType: 'application/json',
    buffer: Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)),
  };
}

export async function choose(page: Page, button: string, files) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: button }).click(),
  ]);
  await chooser.setFiles(files);
}

/** Opens the library and imports these chats of an export. */
export async function libraryWith(extension, items: object[]): Promise<Page> {
  const page = await extension.open('library.html');
  await choose(page, 'Import…', jsonFile(items));
  await expect(outcome(page)).toContainText(/^Imported/);
  return page;
}

/** The path of the file. */
export async function backUp(page: Page): Promise<string> {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Back up' }).click(),
  ]);
  return download.path();
}

export async function confirmDelete(page: Page, button = page.getByRole('button', { name: 'Delete everything…' })) {
  await button.click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
}

export const isPicker = (frame) => frame.url().includes('/picker.html');

export async function pickerIn(page) {
  await expect.poll(() => page.frames().some(isPicker)).toBe(true);
  const picker = page.frames().find(isPicker);
  await picker.getByRole('heading').waitFor();
  return picker;
}
