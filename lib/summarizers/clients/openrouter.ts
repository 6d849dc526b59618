import { type Client, HOSTED_WINDOW, type Price } from '../client';
import { withLeastReasoning } from './answer';
import { chatCompletion } from './chat-completions';
import { fetchJson } from './http';

interface Entry {
  id: string;
  context_length?: number;
  top_provider?: { max_completion_tokens?: number | null };
  architecture?: { output_modalities?: string[] };
  reasoning?: { mandatory?: boolean };
  /** Dollars per token. Negative for a router, whose price depends on the model that it picks. */
  pricing?: { prompt?: string; completion?: string };
}

function priceOf({ pricing }: Entry): Price | undefined {
  const [input, output] = [Number(pricing?.prompt) * 1e6, Number(pricing?.completion) * 1e6];
  return input >= 0 && output >= 0 ? { input, output } : undefined;
}

export const openrouter: Client = {
  async models(connection, signal) {
    const call = { connection, signal };
    // The list is public, so it would not show up a wrong key.
    await fetchJson({ ...call, url: `${connection.address}/key` });
    const { data = [] } = await fetchJson<{ data?: Entry[] }>({ ...call, url: `${connection.address}/models` });
    return data
      .filter((entry) => entry.architecture?.output_modalities?.includes('text') ?? true)
      .map((entry) => ({
        id: entry.id,
        window: entry.context_length,
        maxOutput: entry.top_provider?.max_completion_tokens ?? undefined,
        price: priceOf(entry),
        mustReason: entry.reasoning?.mandatory,
      }));
  },

  async open(connection, model) {
    const fields = {
      model: model.id,
      // Left on, it cuts the middle out of a long prompt without saying so.
      plugins: [{ id: 'context-compression', enabled: false }],
      provider: { data_collection: 'deny' },
    };
    return {
      ...model,
      provider: 'openrouter',
      window: model.window ?? HOSTED_WINDOW,
      complete: withLeastReasoning({ reasoning: { effort: model.mustReason ? 'low' : 'none' } }, (ask, signal, least) =>
        chatCompletion(connection, ask, { ...fields, max_tokens: ask.maxTokens, ...least }, signal),
      ),
    };
  },
};
