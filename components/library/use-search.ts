import { useEffect, useState } from 'preact/hooks';
import { t, tn } from '../../lib/i18n';
import { errorText } from '../../lib/messaging/service';
import type { SearchRequest, SearchResult, SearchScope } from '../../lib/store/search/search';

const PAGE = 20;
const TYPING_MS = 40;
const INDEXING_MS = 600;

export interface Searching {
  /** Of an earlier query while the next is under way, so that the list does not flicker. */
  result?: SearchResult;
  busy: boolean;
  /** For a status line. */
  status: string;
  showMore(): void;
}

function statusOf({ hits, more, loose, indexing }: SearchResult): string {
  const count = hits.length;
  const found = !count
    ? t('No passage matches.')
    : loose
      ? t('No passage has all these words. These have some of them.')
      : more
        ? t('The best {count} passages.', { count })
        : tn(count, '{count} passage.', '{count} passages.');
  const waiting = tn(indexing, '{count} chat is still being indexed.', '{count} chats are still being indexed.');
  return indexing ? `${found} ${waiting}` : found;
}

/** Searches as the text changes, again when `revision` does, and again for as long as chats are being indexed. */
export function useSearch(
  search: (request: SearchRequest) => Promise<SearchResult>,
  text: string,
  scope: SearchScope,
  revision = 0,
): Searching {
  const key = JSON.stringify([text.trim() && text, scope]);
  const [extent, setExtent] = useState({ key, limit: PAGE });
  const [answer, setAnswer] = useState<{ key: string; result?: SearchResult; error?: string }>();
  const limit = extent.key === key ? extent.limit : PAGE;

  useEffect(() => {
    if (!text.trim()) return setAnswer(undefined);
    let current = true;
    const run = async (): Promise<void> => {
      try {
        const result = await search({ text, scope, limit });
        if (!current) return;
        setAnswer({ key, result });
        if (result.indexing) timer = setTimeout(run, INDEXING_MS);
      } catch (error) {
        if (current) setAnswer({ key, error: errorText(error) });
      }
    };
    let timer = setTimeout(run, TYPING_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [key, limit, revision]);

  return {
    result: answer?.result,
    busy: !!text.trim() && answer?.key !== key,
    status: answer?.error ?? (answer?.result ? statusOf(answer.result) : t('Searching…')),
    showMore: () => setExtent({ key, limit: limit + PAGE }),
  };
}
