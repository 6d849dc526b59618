import type { JSX } from 'preact';
import { Card } from '../../components/card';
import { MeterSettings } from '../../components/options/meter-settings';
import { NoteSettings } from '../../components/options/note-settings';
import { SummarizerSettings } from '../../components/options/summarizer/summarizer-settings';
import { renderPage } from '../../components/render-page';
import { SiteSwitches } from '../../components/site-switches';
import { RecipeList } from '../../components/teach/recipe-list';
import { useSettings } from '../../components/use-settings';
import { t } from '../../lib/i18n';

function Options(): JSX.Element {
  const settings = useSettings();
  return (
    <main class="page">
      <header class="row spread">
        <h1>{t('Respool settings')}</h1>
        <a href="/library.html">{t('Library')}</a>
      </header>
      {settings && (
        <>
          <MeterSettings settings={settings} />
          <Card title={t('Summarizer')}>
            <SummarizerSettings />
          </Card>
          <Card title={t('Notes')}>
            <NoteSettings settings={settings} />
          </Card>
          <Card title={t('Sites')}>
            <SiteSwitches settings={settings} show={() => true} />
          </Card>
          <Card title={t('Taught sites')}>
            <RecipeList />
          </Card>
        </>
      )}
    </main>
  );
}

renderPage(t('Respool settings'), <Options />);
