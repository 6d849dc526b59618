import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { HandoffResult } from '../lib/handoff/hand-off';
import { t } from '../lib/i18n';
import { methodText } from '../lib/summarizers/wording';
import { CopyButton } from './copy-button';
import { useAction } from './use-action';

interface Props {
  start(): Promise<HandoffResult>;
  review(): Promise<void>;
  /** Only where the composer is at hand. */
  ask?(): Promise<void>;
  /** The press has already happened, on a hint. */
  pressed?: boolean;
}

export function outcomeText({ failure, unsaved }: HandoffResult): string {
  if (failure)
    return t('The fresh chat could not be opened ({failure}). Copy the note and paste it there.', { failure });
  return unsaved
    ? t('The note is on its way to a new tab, but could not be saved in the library. The disk may be full.')
    : t('The note is on its way to a new tab.');
}

export function HandoffButton({ start, review, ask, pressed }: Props): JSX.Element {
  const { run, busy, result, error } = useAction(start);
  const other = useAction((act: () => Promise<void>) => act());
  useEffect(() => void (pressed && run()), []);
  return (
    <>
      <button type="button" class="button primary" aria-disabled={busy} onClick={() => run()}>
        {t('Summarize and start fresh chat')}
      </button>
      <div class="row" style={{ justifyContent: 'center', columnGap: '24px' }}>
        <button type="button" class="link" onClick={() => other.run(review)}>
          {t('Review first')}
        </button>
        {ask && (
          <button
            type="button"
            class="link"
            title={t('Have this chat’s own model write the summary')}
            onClick={() => other.run(ask)}
          >
            {t('Ask this chat')}
          </button>
        )}
      </div>
      <div role="status" class="row spread">
        {busy && <span class="faint">{t('Writing the note…')}</span>}
        {(error ?? other.error) && <span class="error">{error ?? other.error}</span>}
        {result && <span class={result.failure || result.unsaved ? 'error' : 'faint'}>{outcomeText(result)}</span>}
        {result && <span class="faint">{methodText(result.method)}</span>}
        {result && <CopyButton label={t('Copy note')} text={() => result.text} />}
      </div>
    </>
  );
}
