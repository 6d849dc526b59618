import type { SiteRequest } from './page-contract';

export function bearer(token: string | null | undefined): Record<string, string> {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** Makes a request as the page would, with its cookies. Firefox resolves no relative address in a content script. */
export function send(
  { path, headers, ...init }: SiteRequest,
  signal: AbortSignal,
  credentials?: Record<string, string>,
): Promise<Response> {
  return fetch(location.origin + path, { ...init, headers: { ...headers, ...credentials }, signal });
}
