import { createParser } from 'eventsource-parser';
import { parseJson } from '../../sites/json';
import { bearer } from '../../sites/send';
import type { Connection } from '../client';
import { SummarizerError } from '../errors';
import { isHosted } from '../providers';
import { failure } from './failure';

export interface Call {
  connection: Connection;
  url: string;
  /** In place of the key as a bearer token. */
  headers?: Record<string, string>;
  /** Makes it a POST. */
  body?: object;
  signal: AbortSignal;
}

const LOOKUP_PATIENCE_MS = 15_000;
const HOSTED_PATIENCE_MS = 180_000;
/** A model on a CPU may read a prompt for minutes before it says anything. */
const LOCAL_PATIENCE_MS = 290_000;
/** Far beyond any model list or summary. */
const MOST_CHARACTERS = 32_000_000;

/** Sends a request and hands on the body as it arrives, giving up after `patience` without a byte. */
async function receive(call: Call, patience: number, onText: (text: string) => void): Promise<void> {
  const { connection, url, headers = bearer(connection.key), body, signal } = call;
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), patience);
  let begun = false;
  try {
    const response = await fetch(url, {
      method: body ? 'POST' : 'GET',
      headers: body ? { ...headers, 'content-type': 'application/json' } : headers,
      body: JSON.stringify(body),
      signal: AbortSignal.any([signal, stop.signal]),
      credentials: 'omit',
      // A redirect would take the chat, and some keys, to an address that the user did not choose.
      redirect: 'manual',
    });
    if (response.status < 400 && !response.ok) throw new SummarizerError('wrong-address', connection.provider);
    if (!response.ok) throw failure(connection, await response.text(), response);
    begun = true;
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let size = 0;
    for (let read = await reader?.read(); read?.value !== undefined; read = await reader?.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), patience);
      size += read.value.length;
      if (size > MOST_CHARACTERS) throw new SummarizerError('cut-off', connection.provider, { begun });
      onText(read.value);
    }
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof SummarizerError) throw error;
    if (stop.signal.aborted) throw new SummarizerError('silent', connection.provider, { begun: true });
    throw new SummarizerError(begun ? 'broken' : 'unreachable', connection.provider, { begun });
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}

export async function fetchJson<Shape>(call: Call): Promise<Shape> {
  let text = '';
  await receive(call, LOOKUP_PATIENCE_MS, (piece) => {
    text += piece;
  });
  const parsed = parseJson(text) as Shape | undefined;
  if (!parsed) throw new SummarizerError('wrong-address', call.connection.provider);
  return parsed;
}

/** For an endpoint that only some servers have. */
export async function probe<Shape>(call: Call): Promise<Shape | undefined> {
  try {
    return await fetchJson<Shape>(call);
  } catch (error) {
    if (error instanceof SummarizerError) return undefined;
    throw error;
  }
}

/** The JSON events of a streamed answer: server-sent, one a line, or a single body from a server that does not stream. */
export async function fetchEvents<Event>(call: Call): Promise<Event[]> {
  const { connection } = call;
  const events: Event[] = [];
  const take = (data: string): void => {
    const event = parseJson(data) as (Event & { error?: unknown }) | undefined;
    if (event?.error) throw failure(connection, data);
    if (event) events.push(event);
  };
  const parser = createParser({ onEvent: ({ data }) => take(data) });
  let text = '';
  await receive(call, isHosted(connection.provider) ? HOSTED_PATIENCE_MS : LOCAL_PATIENCE_MS, (piece) => {
    text += piece;
    parser.feed(piece);
  });
  parser.feed('\n\n');
  if (text.startsWith('{')) (parseJson(text) ? [text] : text.split('\n')).forEach(take);
  if (text.trimStart().startsWith('<')) throw new SummarizerError('wrong-address', connection.provider);
  return events;
}
