import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { t, tn } from '../../lib/i18n';
import type { Shelf, ShelfEntry } from '../../lib/library/shelf';
import { byTitle } from '../../lib/library/title-match';
import { persistently } from '../../lib/messaging/client';
import { chatsIn, type SearchScope } from '../../lib/store/search/search';
import { useLoaded } from '../use-loaded';
import { moveWithArrows } from './arrow-keys';
import { ChatList } from './chat-list';
import { library } from './client';
import { hitKey, Passages } from './passages';
import { SearchBar } from './search-bar';
import { useRevision } from './use-revision';
import type { Route } from './use-route';
import { useSearch } from './use-search';

interface Props {
  shelf: Shelf | undefined;
  open?: ShelfEntry;
  route: Route;
  go(route: Route): void;
}

/** The search field, and below it the chats or the results. */
export function Finder({ shelf, open, route, go }: Props): JSX.Element {
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState<SearchScope>({ within: 'all' });
  // "This chat" stays the chat that it was chosen for while results from others are read.
  const anchor = ('chat' in chosen && shelf?.flat().find(({ key }) => key === chosen.chat)) || undefined;
  const sites = useMemo(() => [...new Set(shelf?.flat().map(({ site }) => site))].sort(), [shelf]);
  const valid = 'site' in chosen ? sites.includes(chosen.site) : !!anchor;
  const scope: SearchScope = valid ? chosen : { within: 'all' };
  useEffect(() => {
    if (open && chosen.within === 'chat') setChosen({ within: 'chat', chat: open.key });
  }, [open?.key]);

  const revision = useRevision(['searchIndex', 'unindexed']);
  const { result, busy, status, showMore } = useSearch(
    (request) => persistently(() => library.search(request)),
    text,
    scope,
    revision,
  );
  const [within] = useLoaded(() => chatsIn(scope), [JSON.stringify(scope), shelf]);
  const chains = useMemo(
    () =>
      (shelf ?? [])
        .map((chain) => chain.filter(({ key }) => !within || within.has(key)))
        .filter((chain) => chain.length),
    [shelf, within],
  );
  const titled = useMemo(() => byTitle(chains.flat(), text).map((entry) => [entry]), [chains, text]);
  const searching = !!text.trim();
  const listed = searching ? titled : chains;

  return (
    <section class="finder" aria-label={t('Chats and search')} onKeyDown={moveWithArrows}>
      <SearchBar text={text} scope={scope} chat={anchor ?? open} sites={sites} onText={setText} onScope={setChosen} />
      <p class="faint" role="status">
        {searching ? status : shelf && tn(chains.flat().length, '{count} chat', '{count} chats')}
      </p>
      <div class="results" aria-busy={busy}>
        {shelf?.length === 0 && (
          <p class="empty">
            {t(
              'Chats that you open appear here, and stay on this device. You can also import earlier ones under Storage.',
            )}
          </p>
        )}
        {listed.length > 0 && (
          <ChatList shelf={listed} current={route.hit ? undefined : route.chat} onOpen={(chat) => go({ chat })} />
        )}
        {searching && (
          <Passages
            result={result}
            onMore={showMore}
            entry={(hit, passage) => (
              <button
                type="button"
                class="entry"
                aria-current={route.hit && hitKey(hit) === hitKey(route.hit)}
                onClick={() => go({ chat: hit.chat, hit })}
              >
                {passage}
              </button>
            )}
          />
        )}
      </div>
    </section>
  );
}
