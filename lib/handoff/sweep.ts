import { browser } from 'wxt/browser';

/** The session maps that go by tab id. */
const BY_TAB = /^(?:delivery|prepared|review|review-work):(\d+)$/;

/** Drops the notes that were held for tabs that have closed. Listening for that would wake the worker for every tab. */
export async function sweepClosedTabs(): Promise<void> {
  const keys = Object.keys(await browser.storage.session.get(null));
  const open = new Set((await browser.tabs.query({})).map(({ id }) => id));
  const isStale = (key: string): boolean => BY_TAB.test(key) && !open.has(Number(key.split(':')[1]));
  await browser.storage.session.remove(keys.filter(isStale));
}
