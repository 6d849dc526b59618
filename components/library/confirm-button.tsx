import type { JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { t } from '../../lib/i18n';

interface Props {
  label: string;
  question: string;
  disabled?: boolean;
  onConfirm(): void;
}

/** A button for a deletion, which asks first. */
export function ConfirmButton({ label, question, disabled, onConfirm }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  return (
    <>
      <button type="button" class="danger" disabled={disabled} onClick={() => dialog.current?.showModal()}>
        {label}
      </button>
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
          <div class="toolbar">
            <button type="submit">{t('Cancel')}</button>
            <button type="submit" class="danger" onClick={onConfirm}>
              {t('Delete')}
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
