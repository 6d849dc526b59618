import { browser } from 'wxt/browser';
import { type SessionMap, sessionMap } from './session';

const BY_TAB = /^[\w-]+:tab:(\d+)$/;

/** A session map whose keys are tab ids. */
export function tabMap<T>(name: string): SessionMap<T> {
  return sessionMap(`${name}:tab`);
}

/** Drops what was held for tabs that have closed. Listening for that would wake the worker for every tab. */
export async function sweepClosedTabs(): Promise<void> {
  const keys = Object.keys(await browser.storage.session.get(null));
  const open = new Set((await browser.tabs.query({})).map(({ id }) => String(id)));
  const isStale = (key: string): boolean => {
    const tabId = BY_TAB.exec(key)?.[1];
    return tabId !== undefined && !open.has(tabId);
  };
  await browser.storage.session.remove(keys.filter(isStale));
}
