import type { ComponentChildren, JSX } from 'preact';
import { CopyButton } from '../copy-button';

interface Props {
  label: string;
  text: string;
  copyLabel: string;
  /** More controls. */
  children?: ComponentChildren;
}

/** A note or a summary, folded. */
export function TextCard({ label, text, copyLabel, children }: Props): JSX.Element {
  return (
    <li>
      <details>
        <summary>{label}</summary>
        <p class="prose" dir="auto">
          {text}
        </p>
      </details>
      <div class="row spread">
        <CopyButton label={copyLabel} text={() => text} />
        {children}
      </div>
    </li>
  );
}
