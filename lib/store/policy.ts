import { browser } from 'wxt/browser';
import type { Settings } from './settings';

export interface Policy {
  locked?: Partial<Settings>;
  defaults?: Partial<Settings>;
  /** The id of a summarizer provider, preselected or, with `summarizerLocked`, the only one allowed. */
  summarizer?: string;
  summarizerLocked?: boolean;
  forbidRemoteSummarizers?: boolean;
}

/** Firefox rejects the read when no policy is installed. */
export function readPolicy(): Promise<Policy> {
  return browser.storage.managed.get().catch(() => ({}));
}
