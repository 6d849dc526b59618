import { find } from '../../lib/store/search/find';
import { packMessages } from '../../lib/store/search/segment';

/** Searches one list of messages with the extension's own code and no database. */
export function searchIn(messages) {
  const versions = messages.map((_, index) => index).join(' ');
  const segments = [{ id: 'only', chat: 'chat', versions, ...packMessages(messages) }];
  const load = async (wanted) => wanted.map(({ version }) => messages[Number(version)]);
  return (query, limit = 20) => find(segments, query, { limit, load });
}
