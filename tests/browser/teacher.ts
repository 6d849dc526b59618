/** What a person does with the panel for checking and teaching. */
import type { Locator, Page } from '@playwright/test';
import type { Browser } from './launch';

export const panel = (page: Page): Locator => page.locator('respool-teacher').getByRole('dialog');

export async function openPanel(extension: Browser, page: Page, button: 'Teach Respool this site' | 'Check this site') {
  await page.bringToFront();
  const popup = await extension.open('popup.html');
  await popup.getByRole('button', { name: button }).click();
  await page.bringToFront();
  await panel(page).waitFor();
}

export async function pointAt(page: Page, targets: [question: Locator, reply: Locator, composer: Locator]) {
  for (const [index, target] of targets.entries()) {
    await panel(page)
      .getByText(`Step ${index + 1} of 3`)
      .waitFor();
    await target.click();
  }
}

export async function saveLesson(page: Page, window?: string) {
  if (window) await panel(page).getByLabel('window').fill(window);
  await panel(page).getByRole('button', { name: 'Save' }).click();
}
