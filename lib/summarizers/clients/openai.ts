import { type Client, HOSTED_WINDOW } from '../client';
import { listedPrice } from '../prices';
import { withLeastReasoning } from './answer';
import { chatCompletion } from './chat-completions';
import { fetchJson } from './http';

const NOT_FOR_CHAT = /audio|realtime|transcribe|tts|image|search|instruct|codex|research|live|-pro\b/;

function leastEffort(id: string): string | undefined {
  if (/^gpt-[34]/.test(id)) return undefined;
  if (/^o\d/.test(id)) return 'low';
  return /^gpt-5(-|$)/.test(id) ? 'minimal' : 'none';
}

export const openai: Client = {
  async models(connection, signal) {
    const { data = [] } = await fetchJson<{ data?: { id: string; shutdown_date?: string | null }[] }>({
      connection,
      url: `${connection.address}/models`,
      signal,
    });
    return data
      .filter(({ id }) => /^(gpt-|o\d)/.test(id) && !NOT_FOR_CHAT.test(id))
      .filter(({ shutdown_date }) => !shutdown_date || Date.parse(shutdown_date) > Date.now())
      .map(({ id }) => ({ id, price: listedPrice(id) }));
  },

  async open(connection, model) {
    const effort = leastEffort(model.id);
    return {
      ...model,
      provider: 'openai',
      window: HOSTED_WINDOW,
      complete: withLeastReasoning(effort ? { reasoning_effort: effort } : undefined, (ask, signal, reasoning) =>
        chatCompletion(
          connection,
          ask,
          { model: model.id, max_completion_tokens: ask.maxTokens, store: false, ...reasoning },
          signal,
        ),
      ),
    };
  },
};
