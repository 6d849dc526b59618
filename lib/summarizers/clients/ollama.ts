/** Ollama's own API. Its OpenAI-format one cannot set the window, and drops what does not fit without saying so. */
import { type Answer, type Client, usageOf } from '../client';
import { SummarizerError } from '../errors';
import { FREE } from '../prices';
import { answerOf, withLeastReasoning } from './answer';
import { fetchEvents, fetchJson } from './http';

interface Line {
  message?: { content?: string };
  done_reason?: string;
  prompt_eval_count?: number;
  eval_count?: number;
}

/** Memory grows with the window, so a model's own maximum would not load on most machines. */
const USUAL_WINDOW = 8192;

const FINISH: Record<string, Answer['finish']> = { stop: 'done', length: 'cut-off' };

export const ollama: Client = {
  async models(connection, signal) {
    const { models } = await fetchJson<{ models?: { name: string; remote_host?: string }[] }>({
      connection,
      url: `${connection.address}/api/tags`,
      signal,
    });
    if (!models) throw new SummarizerError('wrong-address', connection.provider);
    // A cloud model would take the chat somewhere other than the address that the user was shown.
    return models
      .filter(({ name, remote_host }) => !remote_host && !name.includes('embed'))
      .map(({ name }) => ({ id: name, price: FREE }));
  },

  async open(connection, model, signal) {
    const { model_info = {} } = await fetchJson<{ model_info?: Record<string, number> }>({
      connection,
      url: `${connection.address}/api/show`,
      body: { model: model.id },
      signal,
    });
    const trained = Object.entries(model_info).find(([name]) => name.endsWith('.context_length'))?.[1];
    const window = Math.min(connection.window ?? USUAL_WINDOW, trained ?? Number.POSITIVE_INFINITY);
    return {
      ...model,
      provider: 'ollama',
      window,
      price: FREE,
      complete: withLeastReasoning({ think: false }, async ({ system, user, maxTokens }, signal, thinking) => {
        const lines = await fetchEvents<Line>({
          connection,
          url: `${connection.address}/api/chat`,
          body: {
            model: model.id,
            messages: [
              { role: 'system', content: system },
              { role: 'user', content: user },
            ],
            options: { num_ctx: window, num_predict: maxTokens },
            truncate: false,
            shift: false,
            ...thinking,
          },
          signal,
        });
        const last = lines.at(-1) ?? {};
        return answerOf(
          connection,
          lines.map(({ message }) => message?.content),
          FINISH[last.done_reason ?? ''],
          usageOf(last.prompt_eval_count, last.eval_count),
        );
      }),
    };
  },
};
