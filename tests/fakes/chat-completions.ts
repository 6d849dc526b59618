import { pieces, sse } from './server';

const REASONS = { stop: 'stop', length: 'length', refusal: 'content_filter' };

export function completionFrames(text, finish, usage, extraUsage = {}) {
  const counts = usage && { prompt_tokens: usage.input, completion_tokens: usage.output, ...extraUsage };
  return [
    sse({ choices: [{ delta: { role: 'assistant', content: null }, finish_reason: null }], usage: null }),
    ...pieces(text).map((content) => sse({ choices: [{ delta: { content }, finish_reason: null }], usage: null })),
    sse({ choices: [{ delta: {}, finish_reason: REASONS[finish] }], usage: null }),
    ...(counts ? [sse({ choices: [], usage: counts })] : []),
    sse('[DONE]'),
  ];
}

export const framesOnRequest = (text, finish, usage, body) =>
  completionFrames(text, finish, body.stream_options?.include_usage ? usage : undefined);

export function generationOf({ messages }, maxTokens = Infinity) {
  const said = (role) => messages.find((message) => message.role === role)?.content ?? '';
  return { generate: { system: said('system'), user: said('user'), maxTokens } };
}
