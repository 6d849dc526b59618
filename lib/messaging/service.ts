import { type Browser, browser } from 'wxt/browser';

/** Who sent a message, as the browser reports it. A page cannot forge this. */
export interface Caller {
  url: URL;
  tab?: Browser.tabs.Tab;
}

/**
 * `page`: the content script in a tab's top frame. Treat what it sends as the site's word, and give it only its own
 * chat's data. `extension`: our own pages, frames and background.
 */
export type Audience = 'page' | 'extension';

export type Methods = Record<string, (input: never, caller: Caller) => unknown>;

export interface Service<Name extends string = string, Api extends Methods = Methods> {
  name: Name;
  audience: Audience;
  methods: Api;
}

export interface Call {
  service: string;
  method: string;
  input: unknown;
}

export type Outcome = { value: unknown } | { error: string };

export function defineService<const Name extends string, Api extends Methods>(
  name: Name,
  audience: Audience,
  methods: Api,
): Service<Name, Api> {
  return { name, audience, methods };
}

export function errorText(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Answers calls to these services until `signal` aborts. */
export function serve(services: Service[], signal?: AbortSignal): void {
  if (signal?.aborted) return;
  const listener = (
    call: Call,
    sender: Browser.runtime.MessageSender,
    respond: (outcome: Outcome) => void,
  ): true | undefined => {
    const service = services.find(({ name }) => name === call?.service);
    if (!service) return undefined;
    void answer(service, call, sender).then(respond);
    return true;
  };
  browser.runtime.onMessage.addListener(listener);
  signal?.addEventListener('abort', () => browser.runtime?.id && browser.runtime.onMessage.removeListener(listener));
}

async function answer(service: Service, call: Call, sender: Browser.runtime.MessageSender): Promise<Outcome> {
  const home = browser.runtime.getURL('/');
  // Chrome gives no address for its own worker.
  const url = sender.url ?? (sender.tab ? 'about:blank' : home);
  const allowed = service.audience === 'page' ? sender.tab && sender.frameId === 0 : url.startsWith(home);
  const method = Object.hasOwn(service.methods, call.method) && service.methods[call.method];
  if (sender.id !== browser.runtime.id || !allowed || !method) return { error: 'Not allowed' };
  try {
    return { value: await method(call.input as never, { url: new URL(url), tab: sender.tab }) };
  } catch (error) {
    return { error: errorText(error) };
  }
}
