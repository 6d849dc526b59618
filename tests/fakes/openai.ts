import { framesOnRequest, generationOf } from './chat-completions';
import { type Dialect, KEY, sse, unknownField } from './server';

const error = (status, code, message, type = 'invalid_request_error', headers = {}) => ({
  status,
  headers,
  body: { error: { message, type, code, param: null } },
});

/** The efforts that each model takes. */
const MODELS = {
  'gpt-4.1': [],
  'gpt-6': ['low', 'medium', 'high', 'max'],
  'gpt-6-luna': ['none', 'low', 'medium', 'high'],
  'gpt-5.4-nano': ['none', 'low'],
};

const FIELDS = ['model', 'messages', 'stream', 'stream_options', 'max_completion_tokens', 'reasoning_effort', 'store'];

export const openai: Dialect = {
  host: 'api.openai.com',
  base: '/v1',
  model: 'gpt-6-luna',
  window: 922_000,
  route({ line, headers, body }) {
    if (headers.authorization !== `Bearer ${KEY}`) {
      return error(401, 'invalid_api_key', `Incorrect API key provided: ${headers.authorization?.slice(7)}`);
    }
    if (line === 'GET /v1/models') {
      const others = [
        { id: 'text-embedding-3-small' },
        { id: 'gpt-image-2' },
        { id: 'gpt-4', shutdown_date: '2026-01-01' },
      ];
      return { body: { data: [...others, ...Object.keys(MODELS).map((id) => ({ id, shutdown_date: null }))] } };
    }
    if (line !== 'POST /v1/chat/completions') return error(404, 'unknown_url', 'Unknown request URL.');
    if (!MODELS[body.model]) return error(404, 'model_not_found', `The model ${body.model} does not exist.`);
    const stray = unknownField(body, FIELDS);
    if (stray) return error(400, 'unsupported_parameter', `Unsupported parameter: '${stray}'.`);
    if ('reasoning_effort' in body && !MODELS[body.model].includes(body.reasoning_effort)) {
      return error(
        400,
        'unsupported_value',
        `Unsupported value: 'reasoning_effort' cannot be ${body.reasoning_effort}.`,
      );
    }
    if (body.stream_options && !body.stream) return error(400, null, "'stream_options' needs 'stream'.");
    return generationOf(body, body.max_completion_tokens);
  },
  errors: {
    'rate-limited': error(429, 'rate_limit_exceeded', 'Rate limit reached.', 'tokens', {
      'retry-after-ms': '60',
      'retry-after': '100',
    }),
    'no-credit': error(429, 'insufficient_quota', 'You exceeded your current quota.', 'insufficient_quota'),
    overloaded: error(503, 'server_is_overloaded', 'The engine is busy.', 'server_error', { 'retry-after-ms': '5' }),
  },
  tooLong: () => error(400, 'context_length_exceeded', 'Your input is too large for this model.'),
  frames: framesOnRequest,
  streamError: sse({ error: { message: 'The server had an error.', type: 'server_error', code: null } }),
};
