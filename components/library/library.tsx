import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { t } from '../../lib/i18n';
import { loadShelf, SHELF_TABLES } from '../../lib/library/shelf';
import { storageFaultText } from '../../lib/library/transfer';
import { persistently } from '../../lib/messaging/client';
import { errorText } from '../../lib/messaging/service';
import { clearDiskFault, diskFault } from '../../lib/store/disk-fault';
import { useLoaded } from '../use-loaded';
import { useSettings } from '../use-settings';
import { ChatView } from './chat-view';
import { library } from './client';
import { Finder } from './finder';
import { StorageView } from './storage-view';
import { useRevision } from './use-revision';
import { useRoute } from './use-route';

export function Library(): JSX.Element {
  const [route, go] = useRoute();
  const [unreadable, setUnreadable] = useState<string>();
  const revision = useRevision(SHELF_TABLES);
  const [shelf] = useLoaded(() => loadShelf().catch((error) => void setUnreadable(errorText(error))), [revision]);
  const settings = useSettings();
  const [fault, reloadFault] = useLoaded(diskFault);

  useEffect(() => {
    browser.storage.session.onChanged.addListener(reloadFault);
    return () => browser.storage.session.onChanged.removeListener(reloadFault);
  }, []);
  // After the list, which would otherwise wait for the disk behind the index.
  useEffect(() => void (shelf && persistently(library.warm)), [!shelf]);
  // An import writes from this page's own worker, which does not wake the background.
  useEffect(() => void persistently(library.catchUp), [revision]);

  // In a narrow window the pane takes the place of the list, and so of the control that opened it.
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement?.checkVisibility() && document.activeElement !== document.body) return;
    pane.current?.focus({ preventScroll: !!route.hit });
  }, [route]);

  const chain = shelf?.find((each) => each.some(({ key }) => key === route.chat));
  const open = chain?.find(({ key }) => key === route.chat);
  return (
    <div class="library" data-pane={open || route.storage ? 'reading' : 'finder'}>
      <header>
        <h1>{t('Respool library')}</h1>
        <div class="row">
          <button type="button" class="button back" onClick={() => go({})}>
            {t('Back to the list')}
          </button>
          <button type="button" class="button" onClick={() => go({ storage: true })}>
            {t('Storage')}
          </button>
          <button type="button" class="button" onClick={() => browser.runtime.openOptionsPage()}>
            {t('Settings')}
          </button>
        </div>
        {unreadable && (
          <p class="error" role="alert">
            {storageFaultText(unreadable)}
          </p>
        )}
        {fault && (
          <p class="error row" role="alert">
            {t('Something could not be saved.')} {storageFaultText(fault)}
            <button type="button" class="button" onClick={clearDiskFault}>
              {t('Dismiss')}
            </button>
          </p>
        )}
      </header>
      <main>
        <Finder shelf={shelf} open={open} route={route} go={go} />
        {shelf && settings && (
          <div class="reading" key={open?.key} ref={pane} tabIndex={-1}>
            {open && chain ? (
              <ChatView entry={open} chain={chain} hit={route.hit} layers={settings.layers} go={go} />
            ) : (
              <StorageView entries={shelf.flat()} settings={settings} />
            )}
          </div>
        )}
      </main>
    </div>
  );
}
