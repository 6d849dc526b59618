import type { FetchAnswer } from '../chat/protocol';
import type { SitePage, SiteRequest } from '../sites/page-contract';
import { send } from '../sites/send';

const TIME_LIMIT_MS = 60_000;

/** Makes a request of the background's, and gives the raw answer. */
export async function relay(site: SitePage, request: SiteRequest, signal: AbortSignal): Promise<FetchAnswer> {
  // The site's credentials go with the request, so it must stay on the site.
  if (new URL(request.path, location.href).origin !== location.origin) throw new Error('Not this site');
  const response = await (site.fetch ?? send)(request, AbortSignal.any([signal, AbortSignal.timeout(TIME_LIMIT_MS)]));
  return { status: response.status, retryAfter: response.headers.get('retry-after'), body: await response.blob() };
}
