import type { Message } from '../conversation/model';
import type { ModelSummary } from '../note/request';
import { hostedProviderAt, parseAddress, parseKey } from './address';
import { listModels, openModel } from './clients';
import { DEFAULT_INSTRUCTIONS } from './instructions';
import { isHosted, PROVIDERS } from './providers';
import { summarize } from './summarize';

export interface Endpoint {
  /** As typed: `localhost:8080` and `http://localhost:8080/v1/chat/completions` are the same server. */
  endpoint: string;
  model: string;
  key?: string;
}

/**
 * Summarizes `messages` for a note of `budget` tokens, outside the extension. The window is learnt from the server.
 * Throws an error whose message names the cause and the cure.
 */
export async function summarizeAt(
  { endpoint, model, key = '' }: Endpoint,
  messages: readonly Message[],
  budget: number,
): Promise<ModelSummary> {
  const typed = parseAddress(endpoint, 'custom');
  const provider = hostedProviderAt(typed) ?? 'custom';
  const connection = { provider, address: PROVIDERS[provider].address ?? typed, key: parseKey(key) };
  const { signal } = new AbortController();
  const id = model.trim();
  const listed = isHosted(provider) ? await listModels(connection, signal) : [];
  const opened = await openModel(connection, listed.find((info) => info.id === id) ?? { id }, signal);
  return summarize(opened, { messages, budget, instructions: DEFAULT_INSTRUCTIONS }, { signal });
}
