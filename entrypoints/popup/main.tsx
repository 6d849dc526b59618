import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { AppHere } from '../../components/app-here';
import { HandoffButton } from '../../components/handoff-button';
import { renderPage } from '../../components/render-page';
import { SiteSwitches } from '../../components/site-switches';
import { TeachButton } from '../../components/teach/teach-button';
import { ThresholdSettings } from '../../components/threshold-settings';
import { UsageSummary } from '../../components/usage-summary';
import { useLoaded } from '../../components/use-loaded';
import { useSettings } from '../../components/use-settings';
import { onRingChange } from '../../lib/chat/ring-changes';
import { pageIn } from '../../lib/chat/tab';
import type { tabHandoffService } from '../../lib/handoff/handoff-service';
import { t } from '../../lib/i18n';
import { connect } from '../../lib/messaging/client';
import { hostedSiteAt } from '../../lib/sites/catalog';
import './popup.css';

const handoff = connect<typeof tabHandoffService>('tab-handoff');

/** Opened as a page of its own, the popup speaks for the tab that was in front before it. */
async function currentTab(): Promise<{ id: number; url?: URL }> {
  const [own, tabs] = await Promise.all([browser.tabs.getCurrent(), browser.tabs.query({ currentWindow: true })]);
  const [tab] = tabs
    .filter(({ id }) => id !== own?.id)
    .sort((a, b) => Number(b.active) - Number(a.active) || (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  return { id: tab?.id ?? -1, url: tab?.url ? new URL(tab.url) : undefined };
}

function Popup({ tab }: { tab: { id: number; url?: URL } }): JSX.Element {
  const settings = useSettings();
  const [meter, reload] = useLoaded(
    () =>
      pageIn(tab.id)
        .meter()
        .then(
          (found) => found ?? null,
          () => null,
        ),
    [settings?.layers],
  );
  useEffect(() => onRingChange(tab.id, reload), [reload]);
  const here = tab.url && hostedSiteAt(tab.url);
  return (
    <main class="stack">
      <header class="row spread">
        <h1>Respool</h1>
        <nav class="row">
          <a href="/library.html" target="_blank" rel="noopener">
            {t('Library')}
          </a>
          <a href="/options.html" target="_blank" rel="noopener">
            {t('All settings')}
          </a>
        </nav>
      </header>
      {meter && <UsageSummary meter={meter} />}
      {meter && <HandoffButton start={() => handoff.start(tab.id)} review={() => handoff.review(tab.id)} />}
      {meter === null && <p class="faint">{t('No chat is being read in this tab.')}</p>}
      {tab.url && <AppHere tabId={tab.id} url={tab.url} onChange={reload} />}
      {settings && (
        <>
          <section aria-label={t('Thresholds')}>
            <ThresholdSettings settings={settings} meter={meter ?? undefined} />
          </section>
          <section aria-label={t('Sites')}>
            <SiteSwitches settings={settings} show={({ id, granted }) => granted || id === here?.id} />
          </section>
        </>
      )}
      {tab.url && <TeachButton tabId={tab.id} url={tab.url} />}
    </main>
  );
}

void currentTab().then((tab) => renderPage('Respool', <Popup tab={tab} />));
