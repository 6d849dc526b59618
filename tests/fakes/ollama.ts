import { generationOf } from './chat-completions';
import { type Dialect, pieces } from './server';

const line = (value) => `${JSON.stringify(value)}\n`;

/** Options: `allowsExtensions`, which stands for OLLAMA_ORIGINS. */
export const ollama: Dialect = {
  base: '',
  model: 'small:latest',
  window: 32_768,
  route({ line: request, headers, body }, { allowsExtensions, window }) {
    if (headers.origin?.includes('-extension://') && !allowsExtensions) return { status: 403, body: '' };
    if (request === 'GET /api/version') return { body: { version: '0.24.0' } };
    if (request === 'GET /api/tags') {
      return {
        body: { models: [{ name: 'big:cloud', remote_host: 'https://cloud.example' }, { name: ollama.model }] },
      };
    }
    if (!['POST /api/show', 'POST /api/chat'].includes(request)) return { status: 404, body: '404 page not found' };
    if (!['small', ollama.model].includes(body.model)) {
      return { status: 404, body: { error: `model '${body.model}' not found` } };
    }
    if (request === 'POST /api/show') return { body: { model_info: { 'llama.context_length': window } } };
    if (body.truncate !== false || body.shift !== false) return { status: 400, body: { error: 'would truncate' } };
    const { generate } = generationOf(body, body.options?.num_predict);
    return { generate: { ...generate, window: body.options?.num_ctx ?? 4096 } };
  },
  errors: { overloaded: { status: 503, body: { error: 'server busy, please try again.' } } },
  tooLong: () => ({ status: 400, body: { error: 'the input length exceeds the context length' } }),
  frames: (text, finish, usage) => [
    ...pieces(text).map((content) => line({ message: { role: 'assistant', content }, done: false })),
    line({ done: true, done_reason: finish, prompt_eval_count: usage?.input, eval_count: usage?.output }),
  ],
  streamError: line({ error: 'an error was encountered while running the model' }),
};
