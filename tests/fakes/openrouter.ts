import { completionFrames, generationOf } from './chat-completions';
import { type Dialect, KEY, sse } from './server';

const error = (code, error_type, message, headers = {}) => ({
  status: code,
  headers,
  body: { error: { code, message, metadata: { error_type } } },
});

const entry = (id, prompt, completion, more = {}) => ({
  id,
  context_length: 1_050_000,
  top_provider: { max_completion_tokens: 128_000 },
  pricing: { prompt, completion },
  ...more,
});

const MODELS = [
  entry('openrouter/auto', '-1', '-1'),
  entry('vendor/thinker', '0.000002', '0.00001', { reasoning: { mandatory: true } }),
  entry('vendor/small:free', '0', '0', { context_length: 8192, top_provider: { max_completion_tokens: null } }),
  entry('openai/gpt-6-luna', '0.0000001', '0.0000005'),
];

export const openrouter: Dialect = {
  host: 'openrouter.ai',
  base: '/api/v1',
  model: 'openai/gpt-6-luna',
  window: 1_050_000,
  route({ line, headers, body }) {
    if (line === 'GET /api/v1/models') return { body: { data: MODELS } };
    if (headers.authorization !== `Bearer ${KEY}`) return error(401, 'authentication', 'User not found.');
    if (line === 'GET /api/v1/key') return { body: { data: { limit_remaining: null } } };
    if (line !== 'POST /api/v1/chat/completions') return error(404, 'not_found', 'Not Found');
    const model = MODELS.find(({ id }) => id === body.model);
    if (!model) return error(404, 'not_found', `No endpoints found for ${body.model}.`);
    if (model.reasoning?.mandatory && body.reasoning?.effort === 'none') {
      return error(400, 'invalid_request', 'Reasoning is mandatory for this endpoint.');
    }
    if ('temperature' in body) return error(400, 'invalid_request', 'Unsupported parameter: temperature.');
    return generationOf(body, body.max_tokens);
  },
  errors: {
    'rate-limited': error(429, 'rate_limit_exceeded', 'Rate limit exceeded.', { 'retry-after': '0.06' }),
    'daily-quota': error(429, 'rate_limit_exceeded', 'Rate limit exceeded: free-models-per-day.'),
    'no-credit': error(402, 'payment_required', 'Insufficient credits.'),
    overloaded: error(503, 'provider_overloaded', 'Provider is busy.', { 'retry-after': '0' }),
  },
  tooLong: () => error(400, 'context_length_exceeded', 'The input is too large.'),
  frames: (text, finish, usage) => [
    ': OPENROUTER PROCESSING\n\n',
    ...completionFrames(text, finish, usage, { cost: 0.0123 }),
  ],
  streamError: sse({ error: { code: 502, message: 'Provider disconnected.' }, choices: [{ finish_reason: 'error' }] }),
};
