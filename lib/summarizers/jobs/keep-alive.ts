import { browser } from 'wxt/browser';

/** Both browsers stop a background that calls no extension API for 30 s, even in the middle of a stream. */
const BEAT_MS = 20_000;

export async function keepingAlive<Result>(work: () => Promise<Result>): Promise<Result> {
  const timer = setInterval(() => browser.runtime.getPlatformInfo(), BEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
