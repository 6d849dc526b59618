/** Each thing that a person sees, opened as they would open it. */
import type { Page } from '@playwright/test';
import { spokenText } from '../../lib/conversation/model';
import { sampleChat } from '../support/chats';
import { handOff, ring, visit } from './chat-page';
import { passages, searchField } from './library-page';

const NOVEL = sampleChat('fiction').map((message) => ({ role: message.role, content: spokenText(message) }));

async function openNovel({ page, replicas, theme }): Promise<Page> {
  const site = await replicas.site('chatgpt', { theme, plan: 'free' });
  await visit(page, site.seed({ title: 'The Salt Ledger', messages: NOVEL }));
  await page.locator('respool-meter[data-coverage="complete"]').waitFor({ state: 'attached' });
  return page;
}

async function openPopover(scene): Promise<Page> {
  const page = await openNovel(scene);
  await ring(page).click();
  await page.getByRole('button', { name: 'Summarize now' }).waitFor();
  return page;
}

/** `scene` holds the fixtures `page`, `replicas` and `extension`, and a `theme`. */
export const SURFACES: Record<string, (scene) => Promise<Page>> = {
  popover: openPopover,

  async 'fresh-chat'(scene) {
    const fresh = await handOff(await openNovel(scene));
    await fresh.getByText('Chat history summarized').waitFor();
    return fresh;
  },

  async review(scene) {
    const page = await openPopover(scene);
    const opened = page.context().waitForEvent('page');
    await page.getByRole('button', { name: 'Review first' }).click();
    const review = await opened;
    await review.getByRole('button', { name: 'Copy note' }).waitFor();
    return review;
  },

  async library(scene) {
    await openNovel(scene);
    const library = await scene.extension.open('library.html');
    await searchField(library).fill('ledger lighthouse');
    await passages(library).first().waitFor();
    return library;
  },

  async popup(scene) {
    await openNovel(scene);
    const popup = await scene.extension.open('popup.html');
    await popup.getByRole('button', { name: 'Summarize and start fresh chat' }).waitFor();
    return popup;
  },

  async options({ extension }) {
    const options = await extension.open('options.html');
    await options.getByLabel('DeepSeek').waitFor();
    return options;
  },

  async welcome({ extension }) {
    const welcome = await extension.open('welcome.html');
    await welcome.getByText('A note is ready').waitFor();
    return welcome;
  },
};
