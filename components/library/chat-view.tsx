import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { t } from '../../lib/i18n';
import { formatDate, siteName, titleOf } from '../../lib/library/labels';
import { loadContents, type ShelfEntry } from '../../lib/library/shelf';
import { formatTokens } from '../../lib/meter/format';
import { chats } from '../../lib/store/chats';
import { tryWrite } from '../../lib/store/disk-fault';
import { expiryOf } from '../../lib/store/retention';
import type { Hit } from '../../lib/store/search/hit';
import type { Layers } from '../../lib/store/settings';
import { formatCost, summarizerName } from '../../lib/summarizers/wording';
import { useLoaded } from '../use-loaded';
import { describeChat } from './chat-list';
import { library } from './client';
import { ConfirmButton } from './confirm-button';
import { hitKey } from './passages';
import { StartFresh } from './start-fresh';
import { TextCard } from './text-card';
import { Transcript } from './transcript';
import type { Route } from './use-route';

interface Props {
  entry: ShelfEntry;
  chain: ShelfEntry[];
  hit?: Hit;
  layers: Layers;
  go(route: Route): void;
}

function keptText(entry: ShelfEntry, layers: Layers): string {
  if (!entry.stored) return t('No transcript is stored for this chat.');
  if (entry.stored.remains) return t('The transcript has expired. These are the messages behind its notes and pins.');
  const expiry = expiryOf(entry, layers);
  return [
    entry.coverage === 'partial' && t('Only part of this chat could be read.'),
    expiry && t('Kept until {date}, or longer if it is opened again.', { date: formatDate(expiry) }),
  ]
    .filter(Boolean)
    .join(' ');
}

export function ChatView({ entry, chain, hit, layers, go }: Props): JSX.Element {
  const { key } = entry;
  const [contents] = useLoaded(() => loadContents(key), [entry]);
  useEffect(() => void tryWrite(() => chats.update(key, { renewedAt: Date.now() })), [key]);
  const remove = async (): Promise<void> => {
    await library.delete({ chat: key });
    go({});
  };

  return (
    <article>
      <h2 dir="auto">{titleOf(entry)}</h2>
      <p class="faint">{describeChat(entry)}</p>
      <div class="row">
        {(entry.stored || entry.notes > 0) && <StartFresh label={t('Start fresh chat')} chat={entry} layers={layers} />}
        <a class="button" href={entry.url} target="_blank" rel="noreferrer">
          {t('Open on {site}', { site: siteName(entry.site) })}
        </a>
        <ConfirmButton
          label={t('Delete…')}
          question={t('Delete “{title}”?', { title: titleOf(entry) })}
          onConfirm={remove}
        />
      </div>
      {chain.length > 1 && (
        <nav aria-label={t('Chain')}>
          <h3>{t('Chain')}</h3>
          <ol class="row steps">
            {chain.map((link) => (
              <li key={link.key}>
                <button
                  type="button"
                  class="button"
                  aria-current={link === entry}
                  onClick={() => go({ chat: link.key })}
                >
                  {titleOf(link)}
                </button>
              </li>
            ))}
          </ol>
        </nav>
      )}
      {!!contents?.pins.length && (
        <section>
          <h3>{t('Pins')}</h3>
          <ul class="cards">
            {contents.pins.map((pin) => (
              <li key={pin} class="prose" dir="auto">
                {pin}
              </li>
            ))}
          </ul>
        </section>
      )}
      {!!contents?.notes.length && (
        <section>
          <h3>{t('Notes')}</h3>
          <ul class="cards">
            {contents.notes.map((note) => (
              <TextCard
                key={note.id}
                text={note.text}
                copyLabel={t('Copy note')}
                label={t('Note of {date}, {tokens} tokens', {
                  date: formatDate(note.createdAt),
                  tokens: formatTokens(note.tokens),
                })}
              >
                <StartFresh label={t('Start from this note')} chat={entry} note={note.id} layers={layers} />
              </TextCard>
            ))}
          </ul>
        </section>
      )}
      {!!contents?.summaries.length && (
        <section>
          <h3>{t('Summaries')}</h3>
          <ul class="cards">
            {contents.summaries.map(({ id, text, createdAt, model, summarizer, cost }) => (
              <TextCard
                key={id}
                text={text}
                copyLabel={t('Copy summary')}
                label={[formatDate(createdAt), model ?? summarizerName(summarizer), formatCost(cost)].join(' · ')}
              />
            ))}
          </ul>
        </section>
      )}
      <section>
        <h3>{t('Transcript')}</h3>
        <p class="faint">{keptText(entry, layers)}</p>
        {contents && <Transcript key={hit && hitKey(hit)} chat={key} versions={contents.versions} hit={hit} />}
      </section>
    </article>
  );
}
