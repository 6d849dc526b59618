import { type Answer, type Client, type Connection, HOSTED_WINDOW, usageOf } from '../client';
import { listedPrice } from '../prices';
import { answerOf, withLeastReasoning } from './answer';
import { fetchEvents, fetchJson } from './http';

interface Chunk {
  candidates?: { content?: { parts?: { text?: string; thought?: boolean }[] }; finishReason?: string }[];
  promptFeedback?: { blockReason?: string };
  usageMetadata?: { promptTokenCount?: number; candidatesTokenCount?: number; thoughtsTokenCount?: number };
}

interface Entry {
  name: string;
  inputTokenLimit?: number;
  outputTokenLimit?: number;
  supportedGenerationMethods?: string[];
}

const FINISH: Record<string, Answer['finish']> = { STOP: 'done', MAX_TOKENS: 'cut-off', CONTINUATION: 'cut-off' };

function headers({ key = '' }: Connection): Record<string, string> {
  return { 'x-goog-api-key': key };
}

function leastThinking(id: string): object {
  if (id.includes('-2.5-')) return { thinkingBudget: id.includes('pro') ? 128 : 0 };
  return { thinkingLevel: id.includes('lite') ? 'minimal' : 'low' };
}

function read(connection: Connection, chunks: Chunk[]): Answer {
  const candidates = chunks.flatMap((chunk) => chunk.candidates?.[0] ?? []);
  const reason =
    candidates.findLast(({ finishReason }) => finishReason)?.finishReason ??
    chunks.find(({ promptFeedback }) => promptFeedback?.blockReason)?.promptFeedback?.blockReason;
  const usage = chunks.findLast(({ usageMetadata }) => usageMetadata)?.usageMetadata ?? {};
  return answerOf(
    connection,
    candidates.flatMap(({ content }) => content?.parts ?? []).map(({ text, thought }) => (thought ? '' : text)),
    reason ? (FINISH[reason] ?? 'refused') : undefined,
    usageOf(usage.promptTokenCount, (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0)),
  );
}

export const gemini: Client = {
  async models(connection, signal) {
    const { models = [] } = await fetchJson<{ models?: Entry[] }>({
      connection,
      url: `${connection.address}/models?pageSize=1000`,
      headers: headers(connection),
      signal,
    });
    return models
      .filter(({ supportedGenerationMethods }) => supportedGenerationMethods?.includes('generateContent'))
      .filter(({ name }) => name.startsWith('models/gemini') && !/tts|image|audio|live|robotics|computer/.test(name))
      .map(({ name, inputTokenLimit, outputTokenLimit }) => {
        const id = name.slice('models/'.length);
        return { id, window: inputTokenLimit, maxOutput: outputTokenLimit, price: listedPrice(id) };
      });
  },

  async open(connection, model) {
    return {
      ...model,
      provider: 'gemini',
      window: model.window ?? HOSTED_WINDOW,
      complete: withLeastReasoning({ thinkingConfig: leastThinking(model.id) }, async (ask, signal, thinking) => {
        const chunks = await fetchEvents<Chunk>({
          connection,
          url: `${connection.address}/models/${encodeURIComponent(model.id)}:streamGenerateContent?alt=sse`,
          headers: headers(connection),
          body: {
            systemInstruction: { parts: [{ text: ask.system }] },
            contents: [{ role: 'user', parts: [{ text: ask.user }] }],
            generationConfig: { maxOutputTokens: ask.maxTokens, ...thinking },
          },
          signal,
        });
        return read(connection, chunks);
      }),
    };
  },
};
