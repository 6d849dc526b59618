/** Servers that people run themselves. They differ in where they state the window, and in how they refuse. */
import { framesOnRequest, generationOf } from './chat-completions';
import { type Dialect, sse } from './server';

function server(entry, tooLong: Dialect['tooLong'], extras = () => ({})): Dialect {
  return {
    base: '/v1',
    model: 'small',
    window: 4096,
    route({ line, body }, options) {
      if (line === 'POST /v1/chat/completions') return generationOf(body, body.max_tokens);
      const known = { 'GET /v1/models': { data: [{ id: 'small', ...entry(options) }] }, ...extras(options, body) };
      return known[line] ? { body: known[line] } : { status: 404, body: { error: { message: 'File Not Found' } } };
    },
    errors: { overloaded: { status: 503, headers: { 'retry-after': '0' }, body: { error: { message: 'Loading' } } } },
    tooLong,
    frames: framesOnRequest,
    streamError: sse({ error: { message: 'The slot failed.' } }),
  };
}

const refusal = (error) => ({ status: 400, body: { error } });

export const llamaServer = server(
  () => ({ owned_by: 'llamacpp', meta: { n_ctx_train: 32_768 } }),
  (n_prompt_tokens, n_ctx) =>
    refusal({ type: 'exceed_context_size_error', message: 'Too long.', n_prompt_tokens, n_ctx }),
  ({ window, count }, body) => ({
    'GET /props': { default_generation_settings: { n_ctx: window } },
    'POST /tokenize': { tokens: Array(count(body?.content ?? '')).fill(0) },
  }),
);

export const lmStudio = server(
  () => ({ owned_by: 'organization_owner' }),
  () => refusal('The number of tokens to keep from the initial prompt is greater than the context length.'),
  ({ window }) => ({
    'GET /api/v1/models': {
      models: [
        { key: 'small', max_context_length: 131_072, loaded_instances: [{ config: { context_length: window } }] },
      ],
    },
  }),
);

export const vllm = server(
  ({ window }) => ({ owned_by: 'vllm', max_model_len: window }),
  (_, window) => refusal({ message: `This model's maximum context length is ${window} tokens.` }),
);

/** States nothing about itself. */
export const gateway = server(
  () => ({}),
  () => refusal({ code: 'context_length_exceeded', message: 'Too long.' }),
);
