import type { ComponentChildren, JSX } from 'preact';
import { t } from '../../lib/i18n';
import { useAction } from './use-action';

interface Props {
  label: string;
  text: string;
  copyLabel: string;
  /** More buttons. */
  children?: ComponentChildren;
}

/** A note or a summary, folded. */
export function TextCard({ label, text, copyLabel, children }: Props): JSX.Element {
  const [outcome, run] = useAction();
  const copy = async (): Promise<string> => {
    await navigator.clipboard.writeText(text);
    return t('Copied.');
  };
  return (
    <li class="card">
      <details>
        <summary>{label}</summary>
        <p class="prose" dir="auto">
          {text}
        </p>
      </details>
      <div class="toolbar">
        <button type="button" onClick={() => run(copy)}>
          {copyLabel}
        </button>
        {children}
        <span role="status" class={outcome.failed ? 'error' : 'meta'}>
          {outcome.text}
        </span>
      </div>
    </li>
  );
}
