import { type Browser, browser } from 'wxt/browser';
import { type Client, connectTab } from '../messaging/client';
import type { PageService } from '../page/page-service';
import type { SwitchService } from '../page/run-page';

export type Tab = Browser.tabs.Tab & { id: number };

export function pageIn(tabId: number): Client<PageService> {
  return connectTab<PageService>('page', tabId);
}

/** Has every chat tab, or just these, ask for its meter again. History is read only where the page is ahead of it. */
export async function refreshTabs(tabIds?: number[]): Promise<void> {
  const ids = tabIds ?? (await browser.tabs.query({ discarded: false })).flatMap(({ id }) => id ?? []);
  // Most tabs have no content script to answer.
  await Promise.allSettled(
    ids.map(async (id) => {
      await connectTab<SwitchService>('switch', id).apply();
      await pageIn(id).refresh();
    }),
  );
}

/** Brings a tab to the front. False if it is gone. */
export async function focusTab(tabId: number): Promise<boolean> {
  const tab = await browser.tabs.update(tabId, { active: true }).catch(() => undefined);
  if (tab) await browser.windows.update(tab.windowId, { focused: true });
  return Boolean(tab);
}

/** Opens an address next to a tab, in its window and container. */
export async function openBeside(url: string, tab?: Tab): Promise<number> {
  const { cookieStoreId } = (tab ?? {}) as { cookieStoreId?: string };
  const beside = tab && { windowId: tab.windowId, index: tab.index + 1, openerTabId: tab.id };
  const { id } = await browser.tabs.create({ url, ...beside, ...(cookieStoreId && { cookieStoreId }) });
  if (id === undefined) throw new Error('The browser opened no tab');
  return id;
}
