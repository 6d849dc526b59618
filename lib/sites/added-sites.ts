import { browser } from 'wxt/browser';

/** An address that the user turned Respool on for. */
export interface AddedSite {
  name: string;
  /** The folder that reads it. */
  app: string;
  /** Its chats are summarized by the model that it serves. */
  ownServer?: boolean;
}

export const ADDED_SITES_KEY = 'addedSites';

/** By origin. */
export async function addedSites(): Promise<Record<string, AddedSite>> {
  return ((await browser.storage.local.get(ADDED_SITES_KEY))[ADDED_SITES_KEY] ?? {}) as Record<string, AddedSite>;
}
