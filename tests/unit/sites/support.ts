import { isVisible, spokenText } from '../../../lib/conversation/model';
import { HistoryError } from '../../../lib/sites/background-contract';

export const CHAT = '11111111-2222-4333-8444-555555555555';

/** A lookup that answers the paths which end with a key. */
export function lookupOf(bodies = {}) {
  return async ({ path }) => {
    const body = Object.entries(bodies).find(([key]) => path.endsWith(key))?.[1];
    return body && JSON.stringify(body);
  };
}

/** Answers history requests in order. A number is a failing status; a string is sent as it is. */
export function serve(bodies, { url = 'https://chat.test/', lookup = lookupOf() } = {}) {
  const requests = [];
  const get = async (request) => {
    const body = bodies[requests.push(request) - 1] ?? 404;
    if (typeof body === 'number') throw new HistoryError(body === 404 ? 'not-found' : 'rate-limited', body);
    return typeof body === 'string' ? body : JSON.stringify(body);
  };
  return { requests, url: new URL(url), place: {}, account: {}, get, lookup };
}

export async function readAll(site, context, chatId = CHAT) {
  const pages = await Array.fromAsync(site.history(chatId, context));
  const messages = pages.toReversed().flatMap((page) => page.messages);
  return { ...pages[0], messages, reachesStart: pages.at(-1).reachesStart };
}

export function said({ messages }) {
  return messages.filter(isVisible).map(spokenText);
}

export function partsOf({ messages }, type) {
  return messages.flatMap(({ parts }) => parts).filter((part) => part.type === type);
}

export async function loadBackground(id) {
  return (await import(`../../../lib/sites/${id}/background.ts`)).default;
}
