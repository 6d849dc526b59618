import { type Dialect, KEY, pieces, sse, unknownField } from './server';

const problem = (type, message) => ({ type: 'error', error: { type, message } });
const error = (status, type, message, headers = {}) => ({ status, headers, body: problem(type, message) });
const invalid = (message) => error(400, 'invalid_request_error', message);
const event = (type, fields = {}) => sse({ type, ...fields }, type);

const MODELS = { 'claude-sonnet-5-6': 1e6, 'claude-haiku-5-5': 1e6, 'claude-haiku-4-5-20251001': 200_000 };
const FIELDS = ['model', 'max_tokens', 'system', 'messages', 'stream', 'thinking', 'output_config'];
const REASONS = { stop: 'end_turn', length: 'max_tokens', refusal: 'refusal' };

export const anthropic: Dialect = {
  host: 'api.anthropic.com',
  base: '/v1',
  model: 'claude-haiku-5-5',
  window: 1e6,
  route({ line, headers, body }) {
    if (headers.origin && headers['anthropic-dangerous-direct-browser-access'] !== 'true') {
      return error(401, 'authentication_error', 'CORS requests must set the direct browser access header');
    }
    if (headers['x-api-key'] !== KEY) return error(401, 'authentication_error', 'invalid x-api-key');
    if (!['2026-10-21', '2023-06-01'].includes(headers['anthropic-version']))
      return invalid('anthropic-version: required');
    if (line === 'GET /v1/models') {
      const data = Object.entries(MODELS).map(([id, max_input_tokens]) => ({
        id,
        max_input_tokens,
        max_tokens: 64_000,
      }));
      return { body: { data, has_more: false } };
    }
    if (line !== 'POST /v1/messages') return error(404, 'not_found_error', 'Not found');
    if (!MODELS[body.model]) return error(404, 'not_found_error', `model: ${body.model}`);
    const stray = unknownField(body, FIELDS);
    if (stray) return invalid(`${stray}: Extra inputs are not permitted`);
    if (!Number.isInteger(body.max_tokens) || body.max_tokens > 64_000) return invalid('max_tokens: invalid');
    if (body.messages.some(({ role }) => role === 'system')) return invalid('messages: Unexpected role "system"');
    if (body.messages.at(-1).role !== 'user') return invalid('The conversation must end with a user message');
    if (body.thinking && body.model.includes('sonnet')) return invalid('thinking cannot be disabled for this model');
    if (body.output_config && body.model.includes('-4-5')) return invalid('This model does not support effort');
    return { generate: { system: body.system, user: body.messages[0].content, maxTokens: body.max_tokens } };
  },
  errors: {
    'rate-limited': error(429, 'rate_limit_error', 'Too many input tokens a minute.', { 'retry-after': '0.06' }),
    'no-credit': error(402, 'billing_error', 'Your credit balance is too low.'),
    'spend-limit': error(429, 'rate_limit_error', 'You have reached your monthly spend limit.'),
    'browser-blocked': error(401, 'authentication_error', 'CORS requests are not allowed for this Organization.'),
    overloaded: error(529, 'overloaded_error', 'Overloaded', { 'retry-after': '0' }),
  },
  tooLong: (tokens, window) => invalid(`prompt is too long: ${tokens} tokens > ${window} maximum`),
  frames: (text, finish, usage) => [
    event('message_start', {
      message: {
        usage: usage && { input_tokens: usage.input - 7, cache_read_input_tokens: 4, cache_creation_input_tokens: 3 },
      },
    }),
    event('ping'),
    event('content_block_delta', { delta: { type: 'thinking_delta', thinking: 'Let me think.' } }),
    ...pieces(text).map((piece) => event('content_block_delta', { delta: { type: 'text_delta', text: piece } })),
    event('message_delta', {
      delta: { stop_reason: REASONS[finish] },
      usage: usage && { output_tokens: usage.output },
    }),
    event('message_stop'),
  ],
  streamError: sse(problem('overloaded_error', 'Overloaded'), 'error'),
};
