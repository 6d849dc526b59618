import type { JSX } from 'preact';
import { language, t, tn } from '../../lib/i18n';
import { formatBytes, siteName } from '../../lib/library/labels';
import { settingsToRestore } from '../../lib/library/restore-settings';
import type { ShelfEntry } from '../../lib/library/shelf';
import { HOSTED_SITES } from '../../lib/sites/catalog';
import { resolveSettings, type StoredSettings } from '../../lib/store/settings';
import { SelectField, SwitchField } from '../fields';
import { useLoaded } from '../use-loaded';
import type { SettingsState } from '../use-settings';
import { library } from './client';
import { ConfirmButton } from './confirm-button';
import { TransferPanel } from './transfer-panel';

const EXPIRY_CHOICES = [7, 30, 90, 180, 365];

function sizeOf(entries: ShelfEntry[]): string {
  return formatBytes(entries.reduce((sum, { stored }) => sum + (stored?.bytes ?? 0), 0));
}

/** Chrome's total includes the extension's own code, which it keeps for the worker. */
async function spaceUsed(): Promise<number | undefined> {
  const estimate: StorageEstimate & { usageDetails?: { indexedDB?: number } } = await navigator.storage.estimate();
  return estimate.usageDetails?.indexedDB ?? estimate.usage;
}

export function StorageView({ entries, settings }: { entries: ShelfEntry[]; settings: SettingsState }): JSX.Element {
  const { layers, update } = settings;
  const [space] = useLoaded(spaceUsed, [sizeOf(entries)]);
  const bySite = Map.groupBy(entries, ({ site }) => site);
  const builtIn = HOSTED_SITES.flatMap(({ id, builtIn }) => (builtIn ? id : []));
  const sites = [...new Set([...builtIn, ...bySite.keys(), ...Object.keys(layers.stored.sites ?? {})])];
  const { values, sources } = resolveSettings(layers);
  const days = [...EXPIRY_CHOICES, values.expiryDays ?? 90];

  const restoreSettings = async (saved: StoredSettings): Promise<void> => {
    await library.forget();
    for (const change of settingsToRestore(saved, layers)) await update(change.scope, change.input);
  };

  const siteRow = (site: string): JSX.Element => {
    const own = bySite.get(site) ?? [];
    const resolved = resolveSettings(layers, { site });
    const name = siteName(site);
    return (
      <li key={site}>
        <span>
          <span class="entry-title">{name}</span>
          <span class="faint">
            {own.length ? `${tn(own.length, '{count} chat', '{count} chats')} · ${sizeOf(own)}` : t('No chats')}
          </span>
        </span>
        <SwitchField
          label={t('Keep transcripts from {site}', { site: name })}
          value={resolved.values.keepTranscripts}
          disabled={resolved.sources.keepTranscripts === 'policy'}
          save={(keepTranscripts) => update({ site }, { keepTranscripts })}
        />
        <ConfirmButton
          label={t('Delete…')}
          disabled={!own.length}
          question={t('Delete every chat from {site}?', { site: name })}
          onConfirm={() => library.delete({ site })}
        />
      </li>
    );
  };

  return (
    <article>
      <h2>{t('Storage')}</h2>
      <p>{t('Everything here stays on this device. Temporary chats and private windows are never stored.')}</p>
      <dl class="totals">
        {[
          [t('Chats'), entries.length.toLocaleString(language)],
          [
            t('Messages'),
            entries.reduce((sum, { stored }) => sum + (stored?.messages ?? 0), 0).toLocaleString(language),
          ],
          [t('Text'), sizeOf(entries)],
          [t('Space used'), formatBytes(space ?? 0)],
        ].map(([name, figure]) => (
          <div key={name}>
            <dt class="faint">{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <TransferPanel layers={layers} onRestored={restoreSettings} />
      <section>
        <h3>{t('What is kept')}</h3>
        <SelectField
          label={t('Remove a transcript that has not been opened for')}
          help={t('Notes, pins and the messages behind them stay.')}
          value={String(values.expiryDays)}
          choices={{
            ...Object.fromEntries(days.map((count) => [count, tn(count, '{count} day', '{count} days')])),
            null: t('Never remove'),
          }}
          disabled={sources.expiryDays === 'policy'}
          save={(expiryDays) => update({}, { expiryDays })}
        />
        <ul class="sites">{sites.map(siteRow)}</ul>
        <ConfirmButton
          label={t('Delete everything…')}
          question={t('Delete every chat in the library?')}
          onConfirm={() => library.delete({ all: true })}
        />
      </section>
    </article>
  );
}
