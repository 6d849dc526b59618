import { type Answer, type Client, type Connection, HOSTED_WINDOW, usageOf } from '../client';
import { listedPrice } from '../prices';
import { answerOf, withLeastReasoning } from './answer';
import { fetchEvents, fetchJson } from './http';

interface Counts {
  input_tokens?: number;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
  output_tokens?: number;
}

interface Event {
  type: string;
  message?: { usage?: Counts };
  delta?: { type?: string; text?: string; stop_reason?: string };
  usage?: Counts;
}

interface Entry {
  id: string;
  max_input_tokens?: number | null;
  max_tokens?: number | null;
  lifecycle?: string;
}

const FINISH: Record<string, Answer['finish']> = {
  end_turn: 'done',
  max_tokens: 'cut-off',
  model_context_window_exceeded: 'cut-off',
  refusal: 'refused',
};

function headers({ key = '' }: Connection): Record<string, string> {
  return {
    'x-api-key': key,
    'anthropic-version': '2026-10-21',
    'anthropic-dangerous-direct-browser-access': 'true',
  };
}

/** Before version 5, thinking is off unless asked for. Since then only Haiku can turn it off. */
function leastThinking(id: string): object | undefined {
  if (/^claude-([a-z]+-)?[34]\b/.test(id)) return undefined;
  return id.includes('haiku') ? { thinking: { type: 'disabled' } } : { output_config: { effort: 'low' } };
}

function read(connection: Connection, events: Event[]): Answer {
  const start = events.find(({ type }) => type === 'message_start')?.message?.usage ?? {};
  const end = events.findLast(({ type }) => type === 'message_delta');
  const cached = (start.cache_read_input_tokens ?? 0) + (start.cache_creation_input_tokens ?? 0);
  return answerOf(
    connection,
    events.map(({ delta }) => (delta?.type === 'text_delta' ? delta.text : '')),
    FINISH[end?.delta?.stop_reason ?? ''],
    usageOf((start.input_tokens ?? 0) + cached, end?.usage?.output_tokens),
  );
}

export const anthropic: Client = {
  async models(connection, signal) {
    const { data = [] } = await fetchJson<{ data?: Entry[] }>({
      connection,
      url: `${connection.address}/models?limit=1000`,
      headers: headers(connection),
      signal,
    });
    return data
      .filter(({ lifecycle }) => lifecycle !== 'retired')
      .map(({ id, max_input_tokens, max_tokens }) => ({
        id,
        window: max_input_tokens ?? undefined,
        maxOutput: max_tokens ?? undefined,
        price: listedPrice(id),
      }));
  },

  async open(connection, model) {
    return {
      ...model,
      provider: 'anthropic',
      window: model.window ?? HOSTED_WINDOW,
      complete: withLeastReasoning(leastThinking(model.id), async ({ system, user, maxTokens }, signal, thinking) => {
        const messages = [{ role: 'user', content: user }];
        const events = await fetchEvents<Event>({
          connection,
          url: `${connection.address}/messages`,
          headers: headers(connection),
          body: { model: model.id, max_tokens: maxTokens, system, messages, stream: true, ...thinking },
          signal,
        });
        return read(connection, events);
      }),
    };
  },
};
