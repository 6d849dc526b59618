import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t, tn } from '../../lib/i18n';
import { recipesInBackup, recipesToBackUp } from '../../lib/library/backup-recipes';
import { runTransfer } from '../../lib/library/transfer';
import { errorText } from '../../lib/messaging/service';
import { type Layers, resolveSettings, type StoredSettings } from '../../lib/store/settings';
import { BadFile } from '../../lib/store/transfer/bad-file';
import { download } from '../download';
import { FileButton } from '../file-button';
import { recipes } from '../teach/teach-button';
import { ImportSummary } from './import-summary';

interface Props {
  layers: Layers;
  onRestored(saved: StoredSettings): Promise<void>;
}

export function TransferPanel({ layers, onRestored }: Props): JSX.Element {
  const [job, setJob] = useState<{ label: string; stop: AbortController }>();
  const [percent, setPercent] = useState(0);
  const [outcome, setOutcome] = useState<ComponentChildren>();

  const run = async (label: string, work: (signal: AbortSignal) => Promise<ComponentChildren>): Promise<void> => {
    const stop = new AbortController();
    addEventListener('beforeunload', (event) => event.preventDefault(), { signal: stop.signal });
    setJob({ label, stop });
    setPercent(0);
    setOutcome(undefined);
    try {
      setOutcome((await work(stop.signal)) ?? t('Stopped. Run it again to finish; nothing is doubled.'));
    } catch (error) {
      const message =
        error instanceof BadFile
          ? t('That file cannot be restored, and nothing was changed. {reason}', { reason: error.message })
          : errorText(error);
      setOutcome(<p class="error">{message}</p>);
    }
    stop.abort();
    setJob(undefined);
  };

  const backUp = (): Promise<void> =>
    run(t('Backing up…'), async (signal) => {
      const made = await runTransfer(
        { job: 'backup', files: [], layers, recipes: await recipesToBackUp() },
        setPercent,
        signal,
      );
      if (!made) return undefined;
      download(made.file, `respool-backup-${new Date().toLocaleDateString('sv')}.json`);
      return tn(made.chats, 'Backed up {count} chat.', 'Backed up {count} chats.');
    });

  const restore = (files: File[]): Promise<void> =>
    run(t('Restoring…'), async (signal) => {
      const saved = await recipesInBackup(files[0] as File);
      const report = await runTransfer({ job: 'restore', files, layers }, setPercent, signal);
      if (!report) return undefined;
      await onRestored(report.settings);
      const waiting = await recipes.offer(saved);
      const { chats, added, unkept } = report;
      const restored = tn(chats, 'Restored {count} chat ({added} new).', 'Restored {count} chats ({added} new).', {
        added,
      });
      const left = t('Transcripts left out because they are not kept for their site: {count}.', { count: unkept });
      const offered = t('Recipes that wait under “Taught sites” in the settings: {count}.', { count: waiting });
      return [restored, unkept && left, waiting && offered].filter(Boolean).join(' ');
    });

  const importFiles = (files: File[]): Promise<void> =>
    run(t('Importing…'), async (signal) => {
      const report = await runTransfer({ job: 'import', files, layers }, setPercent, signal);
      return report && <ImportSummary report={report} expiryDays={resolveSettings(layers).values.expiryDays} />;
    });

  return (
    <section>
      <h3>{t('Import and backup')}</h3>
      <p>
        {t(
          'Import the ZIP or JSON files of a data export from ChatGPT or Claude. A backup is one file with your chats, notes, pins and settings, and no keys. Restoring adds to what is here.',
        )}
      </p>
      <div class="row">
        <FileButton label={t('Import…')} accept=".zip,.json" multiple disabled={!!job} onFiles={importFiles} />
        <button type="button" class="button" disabled={!!job} onClick={backUp}>
          {t('Back up')}
        </button>
        <FileButton label={t('Restore…')} accept=".json" disabled={!!job} onFiles={restore} />
      </div>
      {job && (
        <div class="row">
          <progress max={100} value={percent} aria-label={job.label} />
          <button type="button" class="button" onClick={() => job.stop.abort()}>
            {t('Stop')}
          </button>
        </div>
      )}
      <div role="status" class="outcome">
        {job?.label ?? outcome}
      </div>
    </section>
  );
}
