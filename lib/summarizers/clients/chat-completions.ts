/** OpenAI's chat format, which OpenRouter and most servers of one's own speak too. */
import { type Answer, type Ask, type Connection, usageOf } from '../client';
import { answerOf } from './answer';
import { fetchEvents } from './http';

interface Said {
  content?: string | null;
  refusal?: string | null;
}

interface Chunk {
  choices?: { delta?: Said; message?: Said; finish_reason?: string | null }[];
  usage?: { prompt_tokens?: number; completion_tokens?: number; cost?: number } | null;
}

const FINISH: Record<string, Answer['finish']> = {
  stop: 'done',
  eos: 'done',
  length: 'cut-off',
  content_filter: 'refused',
};

export async function chatCompletion(
  connection: Connection,
  { system, user }: Ask,
  fields: object,
  signal: AbortSignal,
): Promise<Answer> {
  const chunks = await fetchEvents<Chunk>({
    connection,
    url: `${connection.address}/chat/completions`,
    body: {
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: user },
      ],
      stream: true,
      stream_options: { include_usage: true },
      ...fields,
    },
    signal,
  });
  const choices = chunks.flatMap((chunk) => chunk.choices?.[0] ?? []);
  const said = choices.map((choice) => choice.delta ?? choice.message ?? {});
  const reason = choices.findLast((choice) => choice.finish_reason)?.finish_reason ?? '';
  const usage = chunks.findLast((chunk) => chunk.usage)?.usage;
  return answerOf(
    connection,
    said.map(({ content }) => content),
    said.some(({ refusal }) => refusal) ? 'refused' : FINISH[reason],
    usageOf(usage?.prompt_tokens, usage?.completion_tokens, typeof usage?.cost === 'number' ? usage.cost : undefined),
  );
}
