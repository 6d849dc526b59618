import type { FetchAnswer } from '../chat/protocol';
import type { SiteRequest } from '../sites/page-contract';
import { send } from '../sites/send';
import type { ChatPage } from './chat-page';

const TIME_LIMIT_MS = 60_000;

function mayBeTemporary(page: ChatPage): boolean {
  const { visit, meter, site } = page;
  if (!visit || visit.place.temporary || visit.temporary) return true;
  if (meter) return !meter.ordinary;
  // Only sites whose temporary chats can lack a mark name their sidebar.
  return site.sidebarEntry !== undefined && !page.lists(visit.place.chatId ?? '');
}

/** Makes a request of the background's, and gives the raw answer. */
export async function relay(page: ChatPage, request: SiteRequest): Promise<FetchAnswer> {
  const { site, signal, visit } = page;
  // The site's credentials go with the request, so it must stay on the site.
  if (new URL(request.path, location.href).origin !== location.origin) throw new Error('Not this site');
  const response = await (site.fetch ?? send)(request, AbortSignal.any([signal, AbortSignal.timeout(TIME_LIMIT_MS)]));
  // `blob()` spares the page a copy, but Chrome writes a large one to disk.
  const offDisk = page.visit !== visit || mayBeTemporary(page);
  const body = offDisk ? new Blob([await response.arrayBuffer()]) : await response.blob();
  return { status: response.status, retryAfter: response.headers.get('retry-after'), body };
}
