import { type Browser, browser } from 'wxt/browser';
import type { Call } from '../messaging/service';
import type { chatService } from './chat-service';

const SERVICE: (typeof chatService)['name'] = 'chat';
const METHOD: keyof (typeof chatService)['methods'] = 'badge';

/**
 * For our own pages. A tab asks for a new badge whenever its ring's figure changes, and the browser shows that call to
 * them as well as to the background. Returns a function that stops listening.
 */
export function onRingChange(tabId: number, listener: () => void): () => void {
  const check = (call: Call, { tab }: Browser.runtime.MessageSender): undefined => {
    if (tab?.id === tabId && call?.service === SERVICE && call.method === METHOD) listener();
  };
  browser.runtime.onMessage.addListener(check);
  return () => browser.runtime.onMessage.removeListener(check);
}
