import type { JSX } from 'preact';
import { Card } from '../../components/card';
import { renderPage } from '../../components/render-page';
import { PracticeChat } from '../../components/welcome/practice-chat';
import { practiceChat } from '../../components/welcome/practice-script';
import '../../components/welcome/welcome.css';
import { t } from '../../lib/i18n';
import { runPage } from '../../lib/page/run-page';
import { HOSTED_SITES } from '../../lib/sites/catalog';
import practice from '../../lib/sites/practice/page';

function FirstChat(): JSX.Element {
  return (
    <Card title={t('Try it here')}>
      <ol>
        <li>{t('Find the ring beside the model’s name, below. It shows how full the chat is.')}</li>
        <li>{t('Press the ring, then “Summarize and start fresh chat”.')}</li>
      </ol>
      <PracticeChat opening={practiceChat()} />
    </Card>
  );
}

function FreshChat(): JSX.Element {
  return (
    <Card title={t('This is the fresh chat')}>
      <p>
        {t(
          'The note was written on this device and waits in the composer. Read it, edit it if you like, and send it. Respool never sends for you.',
        )}
      </p>
      <PracticeChat opening={[]} />
    </Card>
  );
}

function Welcome(): JSX.Element {
  return (
    <main class="page">
      <header class="stack">
        <h1>{t('Welcome to Respool')}</h1>
        <p class="lead">{t('See how full a chat is, and move to a fresh one without losing the thread.')}</p>
      </header>
      {location.search === '?fresh' ? <FreshChat /> : <FirstChat />}
      <Card title={t('Use it on your chats')}>
        <div class="row">
          {HOSTED_SITES.filter((site) => site.builtIn).map(({ id, name, hosts }) => (
            <a key={id} class="button" href={`https://${hosts[0]}/`} target="_blank" rel="noreferrer">
              {name}
            </a>
          ))}
        </div>
        <p>
          {t(
            'These work at once, with no key or account. On any other chat site, press Respool’s button in the toolbar to turn it on there.',
          )}
        </p>
      </Card>
      <Card title={t('What is stored')}>
        <ul>
          <li>
            {t(
              'The chats that you open are kept on this device, so that you can search them and a note can draw on them. They expire 90 days after you last opened them. Notes, pins and the messages behind them stay until you delete them.',
            )}
          </li>
          <li>{t('Temporary chats and private windows are never written to disk.')}</li>
          <li>{t('Nothing leaves this device unless you choose a model to write summaries.')}</li>
        </ul>
        <div class="row">
          <a href="/library.html">{t('Library')}</a>
          <a href="/options.html">{t('All settings')}</a>
        </div>
      </Card>
    </main>
  );
}

renderPage(t('Welcome to Respool'), <Welcome />);
void runPage('practice', practice, new AbortController().signal);
