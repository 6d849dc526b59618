import { accountPrefix } from '../google';
import type { Place } from '../page-contract';

const PATH = /^(?:\/(?:app|notebook\/[\w-]+|spark(?:\/chat)?|gem\/([\w-]+))(?:\/([\da-f]{12,}))?)?\/?$/;

export function locate(url: URL): Place | undefined {
  const match = PATH.exec(url.pathname.slice(accountPrefix(url).length));
  return match ? { project: match[1], chatId: match[2] } : undefined;
}
