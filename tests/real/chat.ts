/** A chat on a real llama-server, and what the server says of each request. */
import { test as base, expect, longChat, reading } from '../browser/fixtures';
import { RULE, TRIGGER, WINDOW } from '../browser/llama-page';
import { recordTraffic } from './recorder';
import { startLlamaServer } from './servers';

/** The tiny model answers in a few words, so the user's side carries the bulk. */
export const TURNS = longChat(400, { seed: 7 })
  .filter(({ role }) => role === 'assistant')
  .map(({ content }, turn) =>
    turn ? `Turn ${turn + 1}. ${content.slice(0, 900)}` : `We are building an invoice tool. ${RULE}`,
  );

export const test = base.extend({
  model: [{}, { option: true }],
  llama: async ({ model }, use) => {
    const server = await startLlamaServer({ window: WINDOW, ...model });
    const traffic = await recordTraffic(server.origin);
    const sends = () => traffic.exchanges.filter(({ path }) => path.endsWith('/chat/completions'));
    await use({ origin: traffic.origin, sends, traffic });
    await traffic.stop();
    await server.stop();
  },
});

export const timingsOf = ({ answer }) => JSON.parse([...answer.matchAll(/"timings":(\{.*?\})/g)].at(-1)[1]);
export const promptOf = (send) => timingsOf(send).cache_n + timingsOf(send).prompt_n;
export const openingOf = ({ body }) => JSON.parse(body).messages[0].content;

/** A person reads the reply before writing again. */
export async function settled(page, messages: number) {
  const state = async () => {
    const now = await reading(page);
    return { ...now, full: now.tokens >= TRIGGER };
  };
  await expect.poll(state, { intervals: [100] }).toMatchObject({ messages, full: false });
}
