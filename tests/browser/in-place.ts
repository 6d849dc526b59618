/** Chats on the replica of llama.cpp's web UI, whose window is 4,096 tokens. */
import { startLlama } from '../replicas/self-hosted/llama-server';
import { test as base, expect, reading } from './fixtures';
import { RULE, seedChat, turnOn } from './llama-page';

export const filler = (index: number, sentences = 8) =>
  `Point ${index}: the exporter reads each ledger row and writes a line. `.repeat(sentences).trim();

/** About 115 tokens a message. */
export const chatOf = (count: number) =>
  Array.from({ length: count }, (_, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    content: index ? filler(index) : RULE,
  }));

export const tokens = async (page) => (await reading(page)).tokens;

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  llama: async ({}, use) => {
    const llama = await startLlama();
    await use(llama);
    await llama.close();
  },
  /** Opens a chat, and turns Respool on in that tab. */
  open: ({ extension, page, llama }, use) =>
    use(async (messages, options?) => {
      await page.goto(await seedChat(page, llama.origin, messages));
      await turnOn(extension, page, options);
      await expect.poll(() => reading(page)).toMatchObject({ coverage: 'complete', window: llama.window });
    }),
});
