import { browser } from 'wxt/browser';
import type { Call, Outcome, Service } from './service';

/** A service's methods as its callers see them. Import the service with `import type`, so that none of its code comes along. */
export type Client<S extends Service> = {
  [Name in keyof S['methods']]: S['methods'][Name] extends (...args: infer Args) => infer Result
    ? (...input: Args extends [] ? [] : undefined extends Args[0] ? [Args[0]?] : [Args[0]]) => Promise<Awaited<Result>>
    : never;
};

/** The other end is not there, or stopped before it answered. */
class Unreachable extends Error {}

function client<S extends Service>(service: string, send: (call: Call) => Promise<Outcome | undefined>): Client<S> {
  const call = async (method: string, input: unknown): Promise<unknown> => {
    let outcome: Outcome | undefined;
    try {
      outcome = await send({ service, method, input });
    } catch (cause) {
      throw new Unreachable('Respool did not answer', { cause });
    }
    if (!outcome) throw new Unreachable('Respool did not answer');
    if ('error' in outcome) throw new Error(outcome.error);
    return outcome.value;
  };
  return new Proxy({} as Client<S>, {
    // Without the exception, returning a client from an async function would call `then` on the other end.
    get: (_, method: string) => (method === 'then' ? undefined : (input: unknown) => call(method, input)),
  });
}

/** Calls a service of the background. */
export function connect<S extends Service>(name: S['name']): Client<S> {
  return client(name, (call) => browser.runtime.sendMessage(call));
}

/** Calls a service of the content script in a tab. */
export function connectTab<S extends Service>(name: S['name'], tabId: number): Client<S> {
  return client(name, (call) => browser.tabs.sendMessage(tabId, call, { frameId: 0 }));
}

/** For calls that are safe to repeat: the background may be killed while it works, and a new call wakes it. */
export async function persistently<T>(call: () => Promise<T>, tries = 3): Promise<T> {
  try {
    return await call();
  } catch (error) {
    if (!(error instanceof Unreachable) || tries === 1) throw error;
    await new Promise((resolve) => setTimeout(resolve, 300));
    return persistently(call, tries - 1);
  }
}
