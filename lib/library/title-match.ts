import { fitOf, parseQuery } from '../store/search/query';
import { termsOf } from '../store/search/terms';

const MOST_TITLES = 5;

/** The first chats whose titles hold every word of the query. */
export function byTitle<Chat extends { title?: string }>(chats: Chat[], text: string): Chat[] {
  const patterns = parseQuery(text).words.flatMap(({ kind, patterns }) => (kind === 'frame' ? [] : patterns));
  const found: Chat[] = [];
  for (const chat of patterns.length ? chats : []) {
    const terms = termsOf(chat.title ?? '');
    if (patterns.every((pattern) => terms.some((term) => fitOf(pattern, term.text)))) found.push(chat);
    if (found.length === MOST_TITLES) break;
  }
  return found;
}
