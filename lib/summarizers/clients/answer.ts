import type { Answer, Ask, Connection, Model, Usage } from '../client';
import { SummarizerError } from '../errors';

/** A stream that just ends, or ends for a reason that we do not know, is no answer. */
export function answerOf(
  { provider }: Connection,
  texts: (string | null | undefined)[],
  finish: Answer['finish'] | undefined,
  usage: Usage | undefined,
): Answer {
  if (!finish) throw new SummarizerError('broken', provider, { begun: true });
  return { text: texts.join(''), finish, usage };
}

/** Asks for the least reasoning. Each model takes other values, so one that objects is asked without from then on. */
export function withLeastReasoning(
  fields: object | undefined,
  send: (ask: Ask, signal: AbortSignal, fields: object | undefined) => Promise<Answer>,
): Model['complete'] {
  let accepted = fields;
  return async (ask, signal) => {
    try {
      return await send(ask, signal, accepted);
    } catch (error) {
      const objects =
        error instanceof SummarizerError &&
        error.fault === 'bad-request' &&
        /reasoning|think|effort|chat_template_kwargs/i.test(error.facts.detail ?? '');
      if (!accepted || !objects) throw error;
      accepted = undefined;
      return send(ask, signal, accepted);
    }
  };
}
