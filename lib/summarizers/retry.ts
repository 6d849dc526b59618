import { type Fault, SummarizerError } from './errors';

/** How many more tries each fault earns. */
const RETRIES: Partial<Record<Fault, number>> = { 'rate-limited': 4, overloaded: 3, broken: 1, unreachable: 1 };

/** A longer wait is reported rather than sat out. */
const LONGEST_WAIT_MS = 90_000;

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = (): void => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = setTimeout(() => {
      signal.removeEventListener('abort', stop);
      resolve();
    }, ms);
    signal.addEventListener('abort', stop, { once: true });
  });
}

export async function withRetries<Result>(attempt: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof SummarizerError) || failures >= (RETRIES[error.fault] ?? 0)) throw error;
      // An answer that had begun may have been billed, so it gets one.
      if (error.facts.begun && failures > 0) throw error;
      const wait = error.facts.retryAfterMs ?? 1000 * 2 ** failures * (0.75 + Math.random() / 4);
      if (wait > LONGEST_WAIT_MS) throw error;
      await pause(wait, signal);
    }
  }
}
