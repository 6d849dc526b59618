import { forgetChats } from '../chat/memory';
import { type Caller, defineService } from '../messaging/service';
import { tryWrite } from '../store/disk-fault';
import { type Deletion, deleteChats, expireTranscripts } from '../store/retention';
import { indexPending } from '../store/search/indexer';
import { segmentsOf } from '../store/search/loaded-index';
import { type SearchRequest, type SearchResult, search } from '../store/search/search';
import { loadLayers } from '../store/settings-store';
import { startFromLibrary } from './stored-chat';

/** A chat that has just changed is usually indexed within this time, and then the first answer is already whole. */
const INDEX_WAIT_MS = 60;

const searches = new Map<number | undefined, AbortController>();

export function catchUp(): Promise<boolean> {
  return tryWrite(indexPending);
}

export function sweep(): Promise<boolean> {
  return tryWrite(async () => expireTranscripts(await loadLayers()));
}

/** A tab's next search ends its last, which may still be checking a phrase. */
export async function searchFor(request: SearchRequest, { tab }: Caller): Promise<SearchResult> {
  const own = new AbortController();
  searches.get(tab?.id)?.abort();
  searches.set(tab?.id, own);
  await Promise.race([catchUp(), new Promise((resolve) => setTimeout(resolve, INDEX_WAIT_MS))]);
  return search(request, own.signal);
}

export const libraryService = defineService('library', 'extension', {
  search: searchFor,
  catchUp,
  /** The page has opened, and someone is about to search. */
  async warm(): Promise<void> {
    await segmentsOf();
    await sweep();
  },
  delete: (what: Deletion) => deleteChats(what).finally(forgetChats),
  /** The page has restored chats. */
  forget: forgetChats,
  start: ({ chat, note, site }: { chat: string; note?: string; site: string }, { tab }: Caller) =>
    startFromLibrary(chat, note, site, tab?.id === undefined ? undefined : { ...tab, id: tab.id }),
});
