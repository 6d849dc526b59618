import { expect, it, vi } from 'vitest';
import { browser } from 'wxt/browser';
import { lastMeterKey } from '../../../lib/store/chat-key';
import { onLayersChange } from '../../../lib/store/settings-store';

vi.mock('wxt/browser', async () => ({ browser: (await import('wxt/testing/fake-browser')).fakeBrowser }));

it('tells of changed settings and policy, and of no other write', async () => {
  const listener = vi.fn();
  const stop = onLayersChange(listener);
  await browser.storage.local.set({ [lastMeterKey('claude', 'c1')]: { tokens: 1 }, recipes: {} });
  expect(listener).toHaveBeenCalledTimes(0);
  await browser.storage.local.set({ settings: { global: { keepRecent: 2 } } });
  await browser.storage.local.set({ lastPolicy: { keepRecent: 3 } });
  expect(listener).toHaveBeenCalledTimes(2);
  stop();
  await browser.storage.local.set({ settings: {} });
  expect(listener).toHaveBeenCalledTimes(2);
});
