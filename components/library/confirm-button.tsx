import type { JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { t } from '../../lib/i18n';
import { useAction } from '../use-action';

interface Props {
  label: string;
  question: string;
  disabled?: boolean;
  onConfirm(): Promise<void>;
}

/** A button for a deletion, which asks first. */
export function ConfirmButton({ label, question, disabled, onConfirm }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const { run, busy, error } = useAction(onConfirm);
  return (
    <>
      <button
        type="button"
        class="button danger"
        disabled={disabled || busy}
        onClick={() => dialog.current?.showModal()}
      >
        {busy ? t('Deleting…') : label}
      </button>
      {error && (
        <span class="error" role="alert">
          {error}
        </span>
      )}
      <dialog ref={dialog} aria-labelledby={id}>
        <form method="dialog">
          <p id={id} class="entry-title">
            {question}
          </p>
          <p>
            {t(
              'Transcripts, notes, pins and summaries are removed from this device for good. Nothing changes on the chat site.',
            )}
          </p>
          <div class="row">
            <button type="submit" class="button">
              {t('Cancel')}
            </button>
            <button type="submit" class="button danger" onClick={() => run()}>
              {t('Delete')}
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
