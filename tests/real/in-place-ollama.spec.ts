import { readRequest } from '../../lib/in-place/request';
import { rewrite } from '../../lib/in-place/rewrite';
import { markOf } from '../../lib/in-place/weight';
import { expect, longChat } from '../browser/fixtures';
import { PIN, WINDOW } from '../browser/llama-page';
import { test } from './chat';
import { MODEL, startOllama } from './servers';

test('Ollama reads the whole of a shortened request in its own format', async () => {
  const ollama = await startOllama();
  const messages = longChat(61);
  const original = JSON.stringify({
    model: MODEL,
    messages,
    stream: false,
    truncate: false,
    options: { num_ctx: WINDOW },
  });
  const plan = {
    marks: messages.map(({ content }) => markOf(content)),
    window: 32_768,
    rate: 1,
    pins: [PIN],
    trims: false,
  };
  const post = async (body) => (await fetch(`${ollama.origin}/api/chat`, { method: 'POST', body })).status;
  try {
    expect(await post(original)).toBe(400);
    for (const stages of [[], [{ turns: 56, summarized: 56, text: PIN }]]) {
      const { body } = rewrite(readRequest(original), { ...plan, stages });
      expect([await post(body), body.includes(PIN)]).toEqual([200, true]);
    }
  } finally {
    await ollama.stop();
  }
});
