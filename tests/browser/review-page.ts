/** What a person does with pins, the marker and the review. */
import { expect, type Locator, type Page } from '@playwright/test';
import { meter, openPopover } from './chat-page';

/** Clicks, and returns the tab that opens. */
export async function opened(button: Locator): Promise<Page> {
  const [page] = await Promise.all([button.page().context().waitForEvent('page'), button.click()]);
  return page;
}

export const noteBox = (review: Page) => review.getByRole('textbox', { name: 'Note', exact: true });
export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

/** The note, once it is no longer being written. */
export async function noteIn(review: Page): Promise<string> {
  await expect(noteBox(review)).toBeEditable();
  return noteBox(review).inputValue();
}

export async function openReview(page: Page): Promise<Page> {
  const review = await opened(button(await openPopover(page), 'Review first'));
  await noteIn(review);
  return review;
}

export async function editNote(review: Page, change: (note: string) => string) {
  const note = await noteIn(review);
  expect(change(note), 'the edit changes something').not.toBe(note);
  await noteBox(review).fill(change(note));
}

export async function choose(review: Page, label: string, value: string): Promise<string> {
  await review.getByLabel(label, { exact: true }).selectOption(value);
  return noteIn(review);
}

export const startFromReview = (review: Page) => opened(button(review, 'Start fresh chat'));

export const marker = (page: Page) => page.getByRole('region', { name: 'Chat history summarized' });

export async function expandMarker(page: Page): Promise<Locator> {
  await marker(page).getByRole('button', { expanded: false }).click();
  return marker(page);
}

export async function openPins(page: Page): Promise<Locator> {
  const popover = await openPopover(page);
  await popover.getByText(/^Pins( \(\d+\))?$/).click();
  return popover;
}

export const pinsIn = (page: Page) => meter(page).locator('.pins span');

export async function pinLine(page: Page, text: string) {
  const popover = await openPins(page);
  await popover.getByLabel('A line to pin').fill(text);
  await page.keyboard.press('Enter');
  await expect(pinsIn(page).last()).toHaveText(text);
  await page.keyboard.press('Escape');
}

export const withoutLine = (text: string, words: string) =>
  text
    .split('\n')
    .filter((line) => !line.includes(words))
    .join('\n');
