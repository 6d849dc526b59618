import type { JSX } from 'preact';
import { t, tn } from '../../lib/i18n';
import { FILE_FAULTS } from '../../lib/store/transfer/bad-file';
import type { ImportReport, SkipReason } from '../../lib/store/transfer/import';

const REASONS: Record<SkipReason, (count: number) => string> = {
  current: (count) => t('Skipped {count}: already in the library', { count }),
  empty: (count) => t('Skipped {count}: no messages', { count }),
  temporary: (count) => t('Skipped {count}: temporary chats are never stored', { count }),
  unkept: (count) => t('Skipped {count}: transcripts are not kept for that site', { count }),
  unknown: (count) => t('Skipped {count}: not a chat from ChatGPT or Claude', { count }),
};

export function ImportSummary({
  report,
  expiryDays,
}: {
  report: ImportReport;
  expiryDays: number | null;
}): JSX.Element {
  const { added, updated, messages, skipped, unknownBlocks, faults } = report;
  return (
    <>
      <p>
        {tn(added + updated, 'Imported {count} chat ({added} new).', 'Imported {count} chats ({added} new).', {
          added,
        })}{' '}
        {messages > 0 && tn(messages, '{count} message in all.', '{count} messages in all.')}
      </p>
      {messages > 0 && expiryDays !== null && (
        <p>
          {tn(
            expiryDays,
            'A chat that you do not open is removed after {count} day. You can change that below.',
            'A chat that you do not open is removed after {count} days. You can change that below.',
          )}
        </p>
      )}
      {unknownBlocks && (
        <p>
          {t(
            'Blocks of a type that Respool does not know: {count} ({kinds}). Any text in them was kept, and the rest was skipped.',
            { count: unknownBlocks.count, kinds: unknownBlocks.kinds.join(', ') },
          )}
        </p>
      )}
      {faults.map(({ file, fault }) => (
        <p key={file} class="error">
          {file}: {FILE_FAULTS[fault]()}
        </p>
      ))}
      {Object.entries(skipped).map(([reason, { count, titles }]) =>
        titles.length ? (
          <details key={reason}>
            <summary>{REASONS[reason as SkipReason](count)}</summary>
            <p class="prose">{[...titles, ...(count > titles.length ? ['…'] : [])].join('\n')}</p>
          </details>
        ) : (
          <p key={reason}>{REASONS[reason as SkipReason](count)}</p>
        ),
      )}
    </>
  );
}
