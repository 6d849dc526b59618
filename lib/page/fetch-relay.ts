import { type Browser, browser } from 'wxt/browser';
import { FETCH_PORT, type FetchAnswer } from '../chat/protocol';
import type { SitePage, SiteRequest } from '../sites/page-contract';
import { send } from '../sites/send';

const TIME_LIMIT_MS = 60_000;

async function answerTo(site: SitePage, request: SiteRequest, signal: AbortSignal): Promise<FetchAnswer> {
  // The site's credentials go with the request, so it must stay on the site.
  if (new URL(request.path, location.href).origin !== location.origin) throw new Error('Not this site');
  const response = await (site.fetch ?? send)(request, signal);
  return { status: response.status, retryAfter: response.headers.get('retry-after'), body: await response.blob() };
}

/** Makes the background's requests and forwards the raw answers. */
export function relayRequests(site: SitePage, currentVisit: () => string | undefined, signal: AbortSignal): void {
  const listener = (port: Browser.runtime.Port): void => {
    if (port.name !== FETCH_PORT) return;
    const hungUp = new AbortController();
    port.onDisconnect.addListener(() => hungUp.abort());
    port.onMessage.addListener(({ visit, request }: { visit: string; request: SiteRequest }) => {
      if (visit !== currentVisit()) return port.disconnect();
      const until = AbortSignal.any([signal, hungUp.signal, AbortSignal.timeout(TIME_LIMIT_MS)]);
      answerTo(site, request, until)
        .then((answer) => port.postMessage(answer))
        .catch(() => port.disconnect());
    });
  };
  browser.runtime.onConnect.addListener(listener);
  signal.addEventListener('abort', () => browser.runtime?.id && browser.runtime.onConnect.removeListener(listener));
}
