/** Runs in the page's own world. It knows nothing of plans: whatever goes wrong, the app's request goes out as it was. */
import { ASK_EVENT, isChatAddress, type Question } from './channel';

const WRAPPED = Symbol.for('respool.fetch');
/** Longer than the content script waits for its first plan. */
const ANSWER_WAIT_MS = 6000;
const MOST_RETRIES = 2;

let asked = 0;

/** Undefined when the body needs no change, or nobody is there to say. */
function ask(body: string, refused?: Question['refused']): Promise<string | undefined> {
  return new Promise((resolve) => {
    const answerOn = `${ASK_EVENT}:${++asked}`;
    const finish = (event?: Event): void => {
      clearTimeout(timer);
      document.removeEventListener(answerOn, finish);
      resolve((event as CustomEvent<string> | undefined)?.detail || undefined);
    };
    const timer = setTimeout(finish, ANSWER_WAIT_MS);
    document.addEventListener(answerOn, finish);
    const detail: Question = { answerOn, body, refused };
    if (document.dispatchEvent(new CustomEvent(ASK_EVENT, { detail, cancelable: true }))) finish();
  });
}

async function sendChat(send: typeof fetch, input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const body = init?.body ?? (input instanceof Request && input.body && (await input.clone().text()));
  if (typeof body !== 'string') return send(input, init);
  let sent = (await ask(body)) ?? body;
  for (let retries = 0; ; retries++) {
    const response = await send(input, { ...init, body: sent });
    if (response.status !== 400 || retries === MOST_RETRIES) return response;
    const shorter = await ask(body, { sent, answer: await response.clone().text() });
    if (!shorter || shorter === sent) return response;
    sent = shorter;
  }
}

export function wrapFetch(): void {
  if (WRAPPED in window) return;
  Object.defineProperty(window, WRAPPED, { value: true });
  const send = window.fetch.bind(window);
  window.fetch = (input, init) =>
    isChatAddress(input instanceof Request ? input.url : String(input))
      ? sendChat(send, input, init)
      : send(input, init);
}
