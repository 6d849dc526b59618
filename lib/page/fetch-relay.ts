import { type Browser, browser } from 'wxt/browser';
import { FETCH_PORT, type FetchEvent } from '../chat/protocol';
import type { SitePage, SiteRequest } from '../sites/page-contract';
import { send } from '../sites/send';

const TIME_LIMIT_MS = 60_000;

async function relay(
  site: SitePage,
  request: SiteRequest,
  post: (event: FetchEvent) => void,
  signal: AbortSignal,
): Promise<void> {
  // The site's credentials go with the request, so it must stay on the site.
  if (new URL(request.path, location.href).origin !== location.origin) throw new Error('Not this site');
  const response = await (site.fetch ?? send)(request, signal);
  post({ status: response.status, retryAfter: response.headers.get('retry-after') });
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    post({ text: decoder.decode(piece.value, { stream: true }) });
  }
  post({ done: true });
}

/** Makes the background's requests and forwards the raw answers. The page's thread parses nothing. */
export function relayRequests(site: SitePage, currentVisit: () => string | undefined, signal: AbortSignal): void {
  const listener = (port: Browser.runtime.Port): void => {
    if (port.name !== FETCH_PORT) return;
    const hungUp = new AbortController();
    port.onDisconnect.addListener(() => hungUp.abort());
    port.onMessage.addListener(({ visit, request }: { visit: string; request: SiteRequest }) => {
      if (visit !== currentVisit()) return port.disconnect();
      const until = AbortSignal.any([signal, hungUp.signal, AbortSignal.timeout(TIME_LIMIT_MS)]);
      relay(site, request, (event) => port.postMessage(event), until).catch(() => port.disconnect());
    });
  };
  browser.runtime.onConnect.addListener(listener);
  signal.addEventListener('abort', () => browser.runtime?.id && browser.runtime.onConnect.removeListener(listener));
}
