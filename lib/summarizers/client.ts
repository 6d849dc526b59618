/** What every provider's client offers. */
import type { ProviderId } from './providers';

export interface Connection {
  provider: ProviderId;
  /** The API's base, without a closing slash. Empty for the browser's model. */
  address: string;
  key?: string;
  /** Set by the user, in place of what a server of their own reports. */
  window?: number;
}

/** US dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
  /** The dearer rates of a request with more than `over` input tokens. */
  long?: { over: number; input: number; output: number };
}

export interface ModelInfo {
  id: string;
  window?: number;
  maxOutput?: number;
  /** Absent when unknown. */
  price?: Price;
  /** Its reasoning cannot be turned off. */
  mustReason?: boolean;
}

export interface Ask {
  system: string;
  user: string;
  maxTokens: number;
}

export interface Usage {
  input: number;
  output: number;
  /** In dollars, where the provider says what it charged. */
  cost?: number;
}

export interface Answer {
  text: string;
  finish: 'done' | 'cut-off' | 'refused';
  usage?: Usage;
}

export interface Model extends ModelInfo {
  provider: ProviderId;
  window: number;
  /** One request, without retries. Throws `SummarizerError`. */
  complete(ask: Ask, signal: AbortSignal): Promise<Answer>;
  /** The model's own count of a text, where asking for it costs nothing. */
  count?(text: string, signal: AbortSignal): Promise<number | undefined>;
}

export interface Client {
  models(connection: Connection, signal: AbortSignal): Promise<ModelInfo[]>;
  /** A server of one's own is asked for its window each time, since a restart can change it. */
  open(connection: Connection, model: ModelInfo, signal: AbortSignal): Promise<Model>;
}

/** What a server that does not say is taken to hold, and the least that is supported. */
export const SMALLEST_WINDOW = 4096;

/** What a hosted model that does not say is taken to hold. A too-long error corrects it. */
export const HOSTED_WINDOW = 128_000;

export function usageOf(input: number | undefined, output: number | undefined, cost?: number): Usage | undefined {
  return input ? { input, output: output ?? 0, cost } : undefined;
}
