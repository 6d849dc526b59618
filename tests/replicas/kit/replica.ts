import type { Site } from './site';
import type { Addresses, SiteOptions } from './types';

export type HistoryFault = 'rate-limit' | 'challenge' | 'empty' | 'expired' | 'not-found' | 'server-error';

/** What `tests/replicas/<site>/server.ts` exports by default. `client.ts` beside it is bundled into the page. */
export interface Replica extends Addresses {
  name: string;
  hosts: string[];
  defaults: SiteOptions;
  /** The name that the picker shows for each model id. */
  models: Record<string, string>;
  /** Both are UUIDs unless given. */
  newChatId?(): string;
  newMessageId?(): string;
  /** `Set-Cookie` values for a signed-in visitor. */
  cookies?(site: Site): string[];
  /** Script that the site writes into its page. */
  inlineScript?(site: Site, url: URL): string;
  /** Whether this reads a chat. Such reads spend the rate budget, and meet the injected faults. */
  isHistory(url: URL): boolean;
  /** The site's own form of a fault, where it has one. */
  faults?: Partial<Record<HistoryFault, () => Response>>;
  /** The site's endpoints. Returns nothing for any other address. */
  answer(request: Request, site: Site): Response | undefined | Promise<Response | undefined>;
}

export const COMMON_FAULTS: Record<HistoryFault, () => Response> = {
  'rate-limit': () => Response.json({ detail: 'Too many requests' }, { status: 429 }),
  challenge: () =>
    new Response('<!doctype html><title>Just a moment...</title><p>Checking your browser</p>', {
      headers: { 'content-type': 'text/html' },
    }),
  empty: () => Response.json({}),
  expired: () => Response.json({ detail: 'Unauthorized' }, { status: 401 }),
  'not-found': () => Response.json({ detail: 'Not found' }, { status: 404 }),
  'server-error': () => Response.json({ detail: 'Internal error' }, { status: 500 }),
};

export function hasCookie(request: Request, name: string): boolean {
  return (request.headers.get('cookie') ?? '').split('; ').some((cookie) => cookie.startsWith(`${name}=`));
}
