/** Requests go through the tab, which has the cookies, the container and the origin. */
import { HistoryError, type HistoryFault } from '../sites/background-contract';
import type { SiteRequest } from '../sites/page-contract';
import { sessionMap } from '../store/session';
import { pageIn } from './tab';

/** Fifteen times the largest response that has been reported. */
const MOST_RESPONSE_BYTES = 128_000_000;
const DEFAULT_PAUSE_MS = 120_000;
const LOOKUP_KEPT_MS = 3_600_000;
const FAILED_LOOKUP_KEPT_MS = 300_000;
const FAULTS: Record<number, HistoryFault> = {
  401: 'signed-out',
  403: 'signed-out',
  404: 'not-found',
  413: 'too-large',
  429: 'rate-limited',
};

export interface TabAddress {
  tabId: number;
  /** The page refuses once it has moved on to another chat. */
  visit: string;
  /** Site and account. Rate limits and lookups are shared within it. */
  scope: string;
}

function pauseMs(retryAfter: string | null): number {
  const wait = Number(retryAfter) * 1000 || Date.parse(retryAfter ?? '') - Date.now();
  return wait > 0 ? wait : DEFAULT_PAUSE_MS;
}

async function fetchInTab({ tabId, visit }: TabAddress, request: SiteRequest): Promise<string> {
  const { status, retryAfter, body } = await pageIn(tabId)
    .fetch({ visit, request })
    .catch(() => Promise.reject(new HistoryError('offline')));
  if (status !== 200) throw new HistoryError(FAULTS[status] ?? 'unreadable', status, pauseMs(retryAfter));
  if (body.size > MOST_RESPONSE_BYTES) throw new HistoryError('too-large');
  return body.text();
}

const pausedUntil = sessionMap<number>('paused');

/** Our reads share the user's rate limit, so one 429 stops them in every tab of the account. */
export async function getHistory(address: TabAddress, request: SiteRequest): Promise<string> {
  if (((await pausedUntil.get(address.scope)) ?? 0) > Date.now()) throw new HistoryError('rate-limited');
  try {
    return await fetchInTab(address, request);
  } catch (error) {
    if (error instanceof HistoryError && error.fault === 'rate-limited') {
      await pausedUntil.set(address.scope, Date.now() + (error.retryAfterMs ?? DEFAULT_PAUSE_MS));
    }
    throw error;
  }
}

const lookups = sessionMap<{ body?: string; until: number }>('lookup');

export function lookUp(address: TabAddress, request: SiteRequest): Promise<string | undefined> {
  const key = `${address.scope} ${request.path} ${request.body ?? ''}`;
  return navigator.locks.request(key, async () => {
    const kept = await lookups.get(key);
    if (kept && kept.until > Date.now()) return kept.body;
    try {
      const body = await fetchInTab(address, request);
      // Session storage is small. A body that does not fit is still good for this once.
      await lookups.set(key, { body, until: Date.now() + LOOKUP_KEPT_MS }).catch(() => {});
      return body;
    } catch (error) {
      const refused = error instanceof HistoryError && error.status !== undefined;
      if (refused) await lookups.set(key, { body: kept?.body, until: Date.now() + FAILED_LOOKUP_KEPT_MS });
      return kept?.body;
    }
  });
}
