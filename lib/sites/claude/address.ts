import type { Place } from '../page-contract';

/** Stands for the active organization in a request's path. Only the page knows it. */
export const ORGANIZATION = '/api/organizations/:active';

export function locate({ pathname, searchParams }: URL): Place | undefined {
  const match = /^\/(?:new|chat\/([\w-]+)|project\/([\w-]+))?\/?$/.exec(pathname);
  return match ? { chatId: match[1], project: match[2], temporary: searchParams.has('incognito') } : undefined;
}
