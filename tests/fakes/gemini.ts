import { type Dialect, KEY, pieces, sse, unknownField } from './server';

const error = (code, status, message, details = []) => ({
  status: code,
  body: [{ error: { code, message, status, details } }],
});
const invalid = (message, details = []) => error(400, 'INVALID_ARGUMENT', message, details);
const exhausted = (quotaId) =>
  error(429, 'RESOURCE_EXHAUSTED', 'You exceeded your current quota.', [
    { violations: [{ quotaId }] },
    { retryDelay: '0.06s' },
  ]);
const say = (parts, more = {}) => ({ candidates: [{ content: { role: 'model', parts }, ...more }] });

/** The thinking levels that each model takes. Version 2.5 takes a budget instead. */
const MODELS = { 'gemini-2.5-flash': [], 'gemini-3.8-flash': ['low'], 'gemini-3.1-flash-lite': ['minimal', 'low'] };
const REASONS = { stop: 'STOP', length: 'MAX_TOKENS' };

export const gemini: Dialect = {
  host: 'generativelanguage.googleapis.com',
  base: '/v1beta',
  model: 'gemini-3.1-flash-lite',
  window: 1_048_576,
  route({ line, query, headers, body }) {
    if (headers['x-goog-api-key'] !== KEY) return invalid('API key not valid.', [{ reason: 'API_KEY_INVALID' }]);
    if (line === 'GET /v1beta/models') {
      const entry = (id, method) => ({
        name: `models/${id}`,
        inputTokenLimit: 1_048_576,
        outputTokenLimit: 65_536,
        supportedGenerationMethods: [method],
      });
      const chat = Object.keys(MODELS).map((id) => entry(id, 'generateContent'));
      return { body: { models: [entry('gemini-embedding-2', 'embedContent'), ...chat] } };
    }
    const id = /^POST \/v1beta\/models\/(.+):streamGenerateContent$/.exec(line)?.[1];
    if (!MODELS[id]) return error(404, 'NOT_FOUND', `models/${id} is not found.`);
    if (query.get('alt') !== 'sse') return invalid('This fake streams server-sent events only.');
    const { systemInstruction, contents, generationConfig: config } = body;
    const stray =
      unknownField(body, ['systemInstruction', 'contents', 'generationConfig']) ??
      unknownField(config, ['maxOutputTokens', 'thinkingConfig']);
    if (stray) return invalid(`Invalid JSON payload received. Unknown name "${stray}".`);
    const { thinkingLevel, thinkingBudget } = config.thinkingConfig ?? {};
    if (thinkingLevel && !MODELS[id].includes(thinkingLevel)) return invalid('Thinking level is not supported.');
    if (thinkingBudget === 0 && !id.includes('2.5')) return invalid('This model only works in thinking mode.');
    if (contents.some(({ role }) => role !== 'user' && role !== 'model')) return invalid('Please use a valid role.');
    const [system, user] = [systemInstruction, contents[0]].map(({ parts }) => parts[0].text);
    return { generate: { system, user, maxTokens: config.maxOutputTokens } };
  },
  errors: {
    'rate-limited': exhausted('GenerateRequestsPerMinutePerProjectPerModel-FreeTier'),
    'daily-quota': exhausted('GenerateRequestsPerDayPerProjectPerModel-FreeTier'),
    overloaded: error(503, 'UNAVAILABLE', 'The model is overloaded.'),
  },
  tooLong: (tokens, window) => invalid(`The input token count (${tokens}) exceeds the maximum allowed (${window}).`),
  frames(text, finish, usage) {
    if (finish === 'refusal') return [sse({ promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } })];
    const usageMetadata = usage && {
      promptTokenCount: usage.input,
      candidatesTokenCount: usage.output - 2,
      thoughtsTokenCount: 2,
    };
    return [
      sse(say([{ text: 'Let me think.', thought: true }])),
      ...pieces(text).map((piece) => sse(say([{ text: piece }]))),
      sse({ ...say([{ text: '' }], { finishReason: REASONS[finish] }), usageMetadata }),
    ];
  },
  streamError: sse({ error: { code: 500, message: 'An internal error has occurred.', status: 'INTERNAL' } }),
};
