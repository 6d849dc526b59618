import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { t } from '../../lib/i18n';
import { loadShelf, SHELF_TABLES } from '../../lib/library/shelf';
import { storageFaultText } from '../../lib/library/transfer';
import { persistently } from '../../lib/messaging/client';
import { errorText } from '../../lib/messaging/service';
import { clearDiskFault, diskFault } from '../../lib/store/disk-fault';
import { loadLayers } from '../../lib/store/settings-store';
import { ChatView } from './chat-view';
import { library } from './clients';
import { Finder } from './finder';
import { StorageView } from './storage-view';
import { useLoaded } from './use-loaded';
import { useRevision } from './use-revision';
import { useRoute } from './use-route';

export function Library(): JSX.Element {
  const [error] = useErrorBoundary();
  if (!error) return <Panes />;
  return (
    <main>
      <p class="error" role="alert">
        {storageFaultText(errorText(error))}
      </p>
    </main>
  );
}

function Panes(): JSX.Element {
  const [route, go] = useRoute();
  const [changes, setChanges] = useState(0);
  const revision = useRevision(SHELF_TABLES);
  const shelf = useLoaded(loadShelf, [revision]);
  const layers = useLoaded(loadLayers, [changes]);
  const fault = useLoaded(diskFault, [changes]);

  useEffect(() => {
    const changed = (): void => setChanges((count) => count + 1);
    browser.storage.onChanged.addListener(changed);
    return () => browser.storage.onChanged.removeListener(changed);
  }, []);
  // After the list, which would otherwise wait for the disk behind the index.
  useEffect(() => void (shelf && persistently(library.warm)), [!shelf]);
  // An import writes from this page's own worker, which does not wake the background.
  useEffect(() => void persistently(library.catchUp), [revision]);

  const chain = shelf?.find((each) => each.some(({ key }) => key === route.chat));
  const open = chain?.find(({ key }) => key === route.chat);
  return (
    <div class="library" data-pane={open || route.storage ? 'reading' : 'finder'}>
      <header>
        <h1>{t('Respool library')}</h1>
        <button type="button" class="back" onClick={() => go({})}>
          {t('Back to the list')}
        </button>
        <button type="button" onClick={() => go({ storage: true })}>
          {t('Storage')}
        </button>
        <button type="button" onClick={() => browser.runtime.openOptionsPage()}>
          {t('Settings')}
        </button>
        {fault && (
          <p class="error toolbar" role="alert">
            {t('Something could not be saved.')} {storageFaultText(fault)}
            <button type="button" onClick={clearDiskFault}>
              {t('Dismiss')}
            </button>
          </p>
        )}
      </header>
      <Finder shelf={shelf} open={open} route={route} go={go} />
      {shelf && layers && (
        <main key={open?.key}>
          {open && chain ? (
            <ChatView entry={open} chain={chain} hit={route.hit} layers={layers} go={go} />
          ) : (
            <StorageView entries={shelf.flat()} layers={layers} />
          )}
        </main>
      )}
    </div>
  );
}
