/**
 * A chat that fits is summarized in one request. A longer one is read in chunks, and their summaries are merged in
 * order, as many at a time as fit. Early facts thus pass through a few rewrites, and not through one for every chunk.
 */
import { hash } from '../conversation/hash';
import type { Message } from '../conversation/model';
import { countTokens } from '../meter/tokens';
import type { ModelSummary } from '../note/request';
import { cleanSummary, rejection } from './accept';
import { type Cursor, takeChunk } from './chunks';
import type { Answer, Model, Usage } from './client';
import { SummarizerError } from './errors';
import { type Capacity, Fit } from './fit';
import { passagesOf, systemPrompt, type Task, tagged, taggedSummary, userPrompt } from './prompts';
import { withRetries } from './retry';

export interface Work {
  /** All that the summary is to cover. */
  messages: readonly Message[];
  /** A summary of the first of them, which are then not read again. */
  previous?: ModelSummary;
  instructions: string;
  /** The size of the note that the summary is for. */
  budget: number;
}

/** Answers that were paid for, by the request that got them. */
export interface Steps {
  get(key: string): Promise<Answer | undefined>;
  put(key: string, answer: Answer): Promise<void>;
}

export interface RunOptions {
  signal: AbortSignal;
  steps?: Steps;
  /** The share of the work that is done, from 0 to 1. */
  onProgress?(share: number): unknown;
}

const MOST_CHUNKS = 2000;
const WORDS_A_TOKEN = 0.6;

function prepare(model: Capacity, { messages, previous, instructions, budget }: Work) {
  const system = systemPrompt(instructions);
  // Pins, code and recent turns take the rest of the note.
  const fit = new Fit(model, system, Math.min(Math.max(budget * 0.35, 150), 3000));
  // One that a larger model wrote may be too long to merge here. The originals are then read again.
  const kept = previous && fit.size(previous.text) < fit.room / 2 ? previous : undefined;
  const passages = passagesOf(messages.slice(kept?.covers ?? 0));
  const earlier = kept ? [kept.text] : [];
  const whole = [...earlier.map(taggedSummary), ...passages.map(tagged)].join('');
  return { system, fit, earlier, passages, whole };
}

/** What `summarize` is likely to use, request by request. */
export function forecast(model: Capacity, work: Work): Usage[] {
  const { system, fit, whole } = prepare(model, work);
  const room = Math.max(fit.room, 1);
  const requests: Usage[] = [];
  for (let size = fit.size(whole), count = 0; count !== 1; size = count * fit.summaryTokens) {
    count = Math.max(1, Math.ceil(size / room));
    const request = { input: Math.round(size / count + fit.size(system)), output: fit.summaryTokens };
    requests.push(...Array<Usage>(Math.min(count, MOST_CHUNKS)).fill(request));
  }
  return requests;
}

export async function summarize(model: Model, work: Work, options: RunOptions): Promise<ModelSummary> {
  const { signal, steps, onProgress } = options;
  const { system, fit, earlier, passages, whole } = prepare(model, work);
  const fail = (fault: SummarizerError['fault']): never => {
    throw new SummarizerError(fault, model.provider);
  };

  async function send(user: string): Promise<Answer> {
    const promptTokens = await model.count?.(`${system}\n${user}`, signal);
    if (promptTokens && promptTokens > fit.promptRoom)
      throw new SummarizerError('too-long', model.provider, { promptTokens });
    const answer = await withRetries(() => model.complete({ system, user, maxTokens: fit.maxTokens }, signal), signal);
    return { ...answer, text: cleanSummary(answer.text) };
  }

  async function recount(user: string): Promise<number | undefined> {
    const key = hash([model.provider, model.id, system, user]);
    const ask = { system, user, maxTokens: 16 };
    const answer = (await steps?.get(key)) ?? (await withRetries(() => model.complete(ask, signal), signal));
    await steps?.put(key, answer);
    return answer.usage?.input;
  }

  /** Undefined when the text proved too long, after which `fit` allows less. */
  async function step(task: Task, data: string, largest: number): Promise<string | undefined> {
    signal.throwIfAborted();
    const words = Math.round(fit.summaryTokens * WORDS_A_TOKEN);
    const user = userPrompt(task, data, words);
    const key = hash([model.provider, model.id, system, task, data]);
    try {
      const first = (await steps?.get(key)) ?? (await send(user));
      if (!(await fit.answered(user, first, recount))) return undefined;
      // Small models overrun a word limit; one slip should not undo an hour's work.
      const overran = first.finish === 'cut-off' && first.text;
      const answer = overran ? await send(userPrompt(task, data, Math.round(words / 2))) : first;
      const fault = rejection(answer) ?? (countTokens(answer.text) >= largest ? 'no-smaller' : undefined);
      if (fault) fail(fault);
      // With the usage that `fit` learnt from, so that a replay learns the same.
      await steps?.put(key, { ...answer, usage: first.usage });
      return answer.text;
    } catch (error) {
      if (!(error instanceof SummarizerError) || error.fault !== 'too-long') throw error;
      fit.refused(user, error.facts, task === 'part' || task === 'merge');
      return undefined;
    }
  }

  /** A short chunk's summary may be longer than the chunk; only the final one has to be smaller than the chat. */
  const partStep = (task: Task, data: string): Promise<string | undefined> =>
    step(task, data, Math.max(countTokens(data), fit.maxTokens));

  async function readInChunks(): Promise<string[]> {
    const parts = [...earlier];
    let read = 0;
    for (let cursor: Cursor = { index: 0, offset: 0 }; cursor.index < passages.length; ) {
      fit.assertUsable();
      const { room, size } = fit.chunk;
      const { text, next } = takeChunk(passages, cursor, room, size);
      if (!text || parts.length > MOST_CHUNKS) fail('too-small');
      const part = await partStep('part', text);
      if (part === undefined) continue;
      parts.push(part);
      cursor = next;
      read += text.length;
      await onProgress?.(Math.min(read / whole.length, 1) * 0.8);
    }
    return parts;
  }

  async function merge(parts: string[]): Promise<string> {
    let [level, merged, left] = [parts, [] as string[], parts.length];
    while (left > 1) {
      fit.assertUsable();
      let used = 0;
      const over = level.findIndex((part) => {
        used += fit.size(taggedSummary(part));
        return used > fit.room;
      });
      const group = level.slice(0, over < 0 ? level.length : Math.max(over, 1));
      if (group.length === 1 && level.length > 1) fail('too-small');
      const text = group.length > 1 ? await partStep('merge', group.map(taggedSummary).join('')) : group[0];
      if (text === undefined) continue;
      [level, merged, left] = [level.slice(group.length), [...merged, text], left - group.length + 1];
      if (level.length === 0) [level, merged] = [merged, []];
      await onProgress?.(1 - (0.2 * (left - 1)) / parts.length);
    }
    return level[0] ?? fail('empty');
  }

  if (passages.length === 0) return { text: earlier[0] ?? fail('empty'), covers: work.messages.length };
  const size = fit.size(whole);
  if (size > fit.room * MOST_CHUNKS) fail('too-small');
  const original = passagesOf(work.messages).reduce((sum, { text }) => sum + countTokens(text), 0);
  const atOnce = size <= fit.room ? await step(earlier.length ? 'update' : 'whole', whole, original) : undefined;
  const text = atOnce ?? (await merge(await readInChunks()));
  if (countTokens(text) >= original) fail('no-smaller');
  return { text, covers: work.messages.length };
}
