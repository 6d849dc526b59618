import { chainsOf } from '../chains';
import { type ChatRow, chats, messageRows, unindexed } from '../chats';
import { handoffs } from '../notes';
import { type Found, find } from './find';
import type { Hit, MessageLoader } from './hit';
import { segmentsOf } from './loaded-index';

/** `others` is every chat outside this one's chain. */
export type SearchScope =
  | { within: 'all' }
  | { within: 'site'; site: string }
  | { within: 'chat' | 'chain' | 'project' | 'others'; chat: string };

export interface SearchRequest {
  text: string;
  scope: SearchScope;
  limit: number;
}

export interface SourcedHit extends Hit, Pick<ChatRow, 'title' | 'site'> {
  time: number;
}

export interface SearchResult extends Found {
  hits: SourcedHit[];
  /** Chats that are still to be indexed. Asking again later may give more. */
  indexing: number;
}

/** Undefined stands for all. */
export async function chatsIn(scope: SearchScope): Promise<Set<string> | undefined> {
  if (scope.within === 'all') return undefined;
  if (scope.within === 'site') return new Set(await chats.where({ site: scope.site }).primaryKeys());
  if (scope.within === 'chat') return new Set([scope.chat]);
  if (scope.within === 'project') {
    const { site, project } = (await chats.get(scope.chat)) ?? {};
    const siblings = site && project ? await chats.where({ site }).toArray() : [];
    return new Set([scope.chat, ...siblings.filter((row) => row.project === project).map(({ key }) => key)]);
  }
  const chain = new Set(chainsOf(await handoffs.toArray()).get(scope.chat) ?? [scope.chat]);
  if (scope.within === 'chain') return chain;
  return new Set((await chats.toCollection().primaryKeys()).filter((key) => !chain.has(key)));
}

const load: MessageLoader = async (wanted) =>
  (await messageRows.bulkGet(wanted.map(({ chat, version }) => [chat, version]))).map((row) => row?.message);

export async function search({ text, scope, limit }: SearchRequest, signal?: AbortSignal): Promise<SearchResult> {
  // Counted first: a chat that is indexed while the search runs must still prompt another.
  const indexing = await unindexed.count();
  const found = await find(await segmentsOf(await chatsIn(scope)), text, { limit, load, signal });
  const rows = await chats.bulkGet(found.hits.map(({ chat }) => chat));
  const hits = found.hits.flatMap((hit, index) => {
    const row = rows[index];
    return row ? [{ ...hit, title: row.title, site: row.site, time: hit.time ?? row.openedAt }] : [];
  });
  return { ...found, hits, indexing };
}
