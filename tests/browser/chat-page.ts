/** What a person does on a replica's page, and the extension's fixed names in it. */
import { expect, type Locator, type Page } from '@playwright/test';
import type { Chat } from '../replicas/kit/chat';
import type { Route } from '../replicas/kit/types';

export const meter = (page: Page): Locator => page.locator('respool-meter');
export const ring = (page: Page): Locator => meter(page).getByRole('button', { name: /^Context/ });
export const handoffButton = (page: Page): Locator =>
  meter(page).getByRole('button', { name: 'Summarize and start fresh chat' }).last();

/** What the meter says of the chat. Poll it: `expect.poll(() => reading(page)).toMatchObject({ messages: 4 })`. */
export async function reading(page: Page) {
  const { tokens, window, messages, coverage } = await meter(page).evaluate((host) => ({ ...host.dataset }));
  return { tokens: Number(tokens), window: Number(window), messages: Number(messages), coverage };
}

export async function whenReady(page: Page): Promise<Page> {
  await page.waitForFunction(() => window.replica?.isReady(), undefined, { polling: 50 });
  return page;
}

/** Loads a chat or an address, and waits for the site's own page to be ready. */
export async function visit(page: Page, target: Chat | string): Promise<Page> {
  await page.goto(typeof target === 'string' ? target : target.url);
  return whenReady(page);
}

/** Moves to another chat without a page load. `{}` is a new chat. */
export async function switchTo(page: Page, target: Chat | Route) {
  await page.evaluate((route) => window.replica.go(route), 'route' in target ? target.route : target);
}

/** The live composer's text, from the editor's own model. */
export function draft(page: Page): Promise<string | undefined> {
  return page.evaluate(() => window.replica?.draft());
}

export async function setDraft(page: Page, text: string) {
  await page.evaluate((text) => window.replica.setDraft(text), text);
}

/** Sends a message, or whatever the composer holds, and returns once the answer has begun. */
export async function startSending(page: Page, text?: string) {
  if (text !== undefined) await setDraft(page, text);
  await page.locator('[data-replica="send"]:visible').click();
}

export async function whenAnswered(page: Page) {
  await page.waitForFunction(() => !window.replica.isStreaming(), undefined, { polling: 50 });
}

export async function send(page: Page, text?: string) {
  await startSending(page, text);
  await whenAnswered(page);
}

export async function editMessage(page: Page, id: string, text: string) {
  await page.evaluate(([id, text]) => window.replica.edit(id, text), [id, text]);
}

/** Presses Retry or a version arrow, on the last message that has one. */
export async function pressOnMessage(page: Page, button: 'retry' | 'previous' | 'next') {
  await page.locator(`[data-replica="${button}"]`).last().click();
  await whenAnswered(page);
}

export async function chooseModel(page: Page, id: string) {
  await page.locator('[data-replica="models"]:visible').click();
  await page.locator(`[data-replica-model="${id}"]`).click();
}

/** Opens the popover, presses the handoff button, and returns the tab that opens. */
export async function handOff(page: Page): Promise<Page> {
  await ring(page).click();
  const [fresh] = await Promise.all([page.context().waitForEvent('page'), handoffButton(page).click()]);
  return fresh;
}

/** Waits until the meter has counted this many messages, and returns its reading. */
export async function counted(page: Page, messages: number, coverage = 'complete') {
  await expect.poll(() => reading(page), { intervals: [50, 100, 250] }).toMatchObject({ messages, coverage });
  return reading(page);
}

/** Waits until the note is in a fresh chat's composer, and returns all that the composer holds. */
export async function arrived(fresh: Page): Promise<string> {
  await expect.poll(() => draft(fresh).catch(() => ''), { intervals: [50, 100, 250] }).toContain('Respool §');
  return draft(fresh);
}

export async function openPopover(page: Page): Promise<Locator> {
  await ring(page).click();
  await expect(handoffButton(page)).toBeVisible();
  return meter(page).getByRole('dialog');
}

/** Long enough for anything that the extension was about to do. It is for showing that something does not happen. */
export function lull(page: Page): Promise<void> {
  return page.waitForTimeout(1500);
}
