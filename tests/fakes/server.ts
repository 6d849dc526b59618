/** The part that all fake model servers share: recording requests, and playing faults on cue. */
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

export const KEY = 'sk-test-7f3a9c1e5b';

export const SUMMARY = '## Goal\n- Written by the fake model.';

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
}

/** A request for text that the dialect found in order. */
export interface Generation {
  system: string;
  user: string;
  maxTokens: number;
  window?: number;
}

export interface Dialect {
  host?: string;
  base: string;
  model: string;
  window: number;
  route(request, options): Reply | { generate: Generation };
  errors: Record<string, Reply>;
  tooLong(promptTokens: number, window: number): Reply;
  frames(text: string, finish: string, usage: { input: number; output: number } | undefined, body): string[];
  streamError: string;
}

/**
 * What to do with one request for text: the name of one of the dialect's errors, or
 * `cut` (the stream ends early), `reset`, `stream-error`, `length`, `refusal`, `no-usage`, `hang`,
 * or `{delay}` before the first byte, `{until}` a promise, `{text}`, `{reply}`.
 */
export type Scene = string | { delay?: number; until?: Promise<unknown>; text?: string; reply?: Reply };

export const sse = (data, event?: string) =>
  `${event ? `event: ${event}\n` : ''}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;

export const pieces = (text: string) => text.match(/.{1,12}/gsu) ?? [];

export const unknownField = (body, known: string[]) => Object.keys(body).find((name) => !known.includes(name));

/**
 * Options: `window`; `count`, the model's tokenizer; `write(generation)`, its text; `trimTo`, a size to which prompts
 * are silently cut; and whatever the dialect reads.
 */
function fakeServer(dialect: Dialect, options: Record<string, unknown> = {}) {
  const fake = {
    options: { window: dialect.window, count: countTokens, write: () => SUMMARY, ...options },
    model: dialect.model,
    /** Every request. */
    requests: [],
    /** Requests for text that were in order and fitted, each with `input` and, once its answer is sent, `finished`. */
    generations: [],
    /** What the real API would have refused as malformed, or as too long. */
    rejected: [],
    overflows: 0,
    scenes: [] as Scene[],
    play: (...scenes: Scene[]) => void fake.scenes.push(...scenes),
    handle,
  };

  async function handle(incoming, response) {
    const raw = Buffer.concat(await incoming.toArray()).toString();
    const url = new URL(incoming.url, 'http://fake');
    const request = {
      line: `${incoming.method} ${url.pathname}`,
      query: url.searchParams,
      headers: incoming.headers,
      body: raw ? JSON.parse(raw) : undefined,
    };
    fake.requests.push(request);
    const send = ({ status = 200, headers, body }: Reply) => {
      response.writeHead(status, { 'content-type': 'application/json', ...headers });
      response.end(typeof body === 'string' ? body : JSON.stringify(body));
    };

    const routed = dialect.route(request, fake.options);
    if (!('generate' in routed)) {
      if (routed.status === 400) fake.rejected.push(routed.body);
      return send(routed);
    }
    const { count, write, trimTo = Infinity } = fake.options;
    const { system, user, maxTokens, window = fake.options.window } = routed.generate;
    const input = Math.min(count(system) + count(user) + 10, trimTo);
    if (input >= window) {
      fake.overflows++;
      return send(dialect.tooLong(input, window));
    }
    const scene = fake.scenes.shift() ?? {};
    const generation = { ...routed.generate, input, body: request.body, finished: false, dropped: false };
    fake.generations.push(generation);
    response.on('close', () => {
      generation.dropped = !generation.finished;
    });
    if (scene === 'hang') return;
    if (dialect.errors[scene] || scene.reply) return send(dialect.errors[scene] ?? scene.reply);
    await (scene.until ?? sleep(scene.delay ?? 0));
    if (generation.dropped) return;

    const text = scene.text ?? write(generation);
    const room = Math.min(maxTokens, window - input);
    const finish = scene === 'length' || count(text) > room ? 'length' : scene === 'refusal' ? 'refusal' : 'stop';
    const usage = scene === 'no-usage' ? undefined : { input, output: Math.min(count(text), room) };
    const frames = dialect.frames(text, finish, usage, request.body);
    const broken = ['cut', 'reset', 'stream-error'].includes(scene);
    response.writeHead(200, {
      'content-type': frames[0].startsWith('{') ? 'application/x-ndjson' : 'text/event-stream',
    });
    const bytes = Buffer.from((broken ? frames.slice(0, 2) : frames).join(''));
    // Two writes, parted in the middle of whatever stands there.
    response.write(bytes.subarray(0, bytes.length >> 1));
    await sleep(1);
    response.write(bytes.subarray(bytes.length >> 1));
    generation.finished = !broken;
    if (scene === 'reset') response.destroy();
    else response.end(scene === 'stream-error' ? dialect.streamError : '');
  }

  return fake;
}

/** Serves a fake over plain HTTP on a free loopback port. */
export async function startFake(dialect: Dialect, options: Record<string, unknown> = {}) {
  const fake = fakeServer(dialect, options);
  const server = createServer(fake.handle);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return Object.assign(fake, { origin, address: origin + dialect.base, close });
}
