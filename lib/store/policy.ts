import { browser } from 'wxt/browser';
import { checkPolicy, type Policy } from './policy-check';

export type { Policy };

/** Firefox rejects the read when no policy is installed. */
export async function readPolicy(): Promise<Policy> {
  return checkPolicy(await browser.storage.managed.get().catch(() => ({})));
}
