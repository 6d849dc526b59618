import type { JSX } from 'preact';
import { language, t, tn } from '../../lib/i18n';
import { formatBytes, siteName } from '../../lib/library/labels';
import { settingsToRestore } from '../../lib/library/restore-settings';
import type { ShelfEntry } from '../../lib/library/shelf';
import { HOSTED_SITES } from '../../lib/sites/catalog';
import { type Layers, resolveSettings, type StoredSettings } from '../../lib/store/settings';
import { library, settings } from './clients';
import { ConfirmButton } from './confirm-button';
import { TransferPanel } from './transfer-panel';
import { useAction } from './use-action';
import { useLoaded } from './use-loaded';

const EXPIRY_CHOICES = [7, 30, 90, 180, 365];

function sizeOf(entries: ShelfEntry[]): string {
  return formatBytes(entries.reduce((sum, { stored }) => sum + (stored?.bytes ?? 0), 0));
}

export function StorageView({ entries, layers }: { entries: ShelfEntry[]; layers: Layers }): JSX.Element {
  const [outcome, run] = useAction();
  const space = useLoaded(() => navigator.storage.estimate(), [sizeOf(entries)]);
  const bySite = Map.groupBy(entries, ({ site }) => site);
  const builtIn = HOSTED_SITES.flatMap(({ id, builtIn }) => (builtIn ? id : []));
  const sites = [...new Set([...builtIn, ...bySite.keys(), ...Object.keys(layers.stored.sites ?? {})])];
  const { values, sources } = resolveSettings(layers);
  const choices = [...new Set([...EXPIRY_CHOICES, values.expiryDays ?? 90])].sort((a, b) => a - b);

  const restoreSettings = async (saved: StoredSettings): Promise<void> => {
    await run(async () => {
      for (const change of settingsToRestore(saved, layers)) await settings.update(change);
    });
  };

  const siteRow = (site: string): JSX.Element => {
    const own = bySite.get(site) ?? [];
    const resolved = resolveSettings(layers, { site });
    const name = siteName(site);
    return (
      <li key={site}>
        <span>
          <span class="entry-title">{name}</span>
          <span class="meta">
            {own.length ? `${tn(own.length, '{count} chat', '{count} chats')} · ${sizeOf(own)}` : t('No chats')}
          </span>
        </span>
        <label>
          <input
            type="checkbox"
            aria-label={t('Keep transcripts from {site}', { site: name })}
            checked={resolved.values.keepTranscripts}
            disabled={resolved.sources.keepTranscripts === 'policy'}
            onChange={({ currentTarget: { checked } }) =>
              run(() => settings.update({ scope: { site }, input: { keepTranscripts: checked } }))
            }
          />
          {t('Keep transcripts')}
        </label>
        <ConfirmButton
          label={t('Delete…')}
          disabled={!own.length}
          question={t('Delete every chat from {site}?', { site: name })}
          onConfirm={() => run(() => library.delete({ site }))}
        />
      </li>
    );
  };

  return (
    <article>
      <h2>{t('Storage')}</h2>
      <p>{t('Everything here stays on this device. Temporary chats and private windows are never stored.')}</p>
      <dl class="figures">
        {[
          [t('Chats'), entries.length.toLocaleString(language)],
          [
            t('Messages'),
            entries.reduce((sum, { stored }) => sum + (stored?.messages ?? 0), 0).toLocaleString(language),
          ],
          [t('Text'), sizeOf(entries)],
          [t('Space used'), formatBytes(space?.usage ?? 0)],
        ].map(([name, figure]) => (
          <div key={name}>
            <dt class="meta">{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <TransferPanel layers={layers} onSettings={restoreSettings} />
      <section>
        <h3>{t('What is kept')}</h3>
        <label class="toolbar">
          {t('Remove a transcript that has not been opened for')}
          <select
            value={String(values.expiryDays)}
            disabled={sources.expiryDays === 'policy'}
            onChange={({ currentTarget: { value } }) =>
              run(() => settings.update({ scope: {}, input: { expiryDays: value } }))
            }
          >
            {choices.map((days) => (
              <option key={days} value={days}>
                {tn(days, '{count} day', '{count} days')}
              </option>
            ))}
            <option value="null">{t('Never remove')}</option>
          </select>
        </label>
        <p class="meta">{t('Notes, pins and the messages behind them stay.')}</p>
        <ul class="sites">{sites.map(siteRow)}</ul>
        <ConfirmButton
          label={t('Delete everything…')}
          question={t('Delete every chat in the library?')}
          onConfirm={() => run(() => library.delete({ all: true }))}
        />
        <p role="status" class="error">
          {outcome.text}
        </p>
      </section>
    </article>
  );
}
