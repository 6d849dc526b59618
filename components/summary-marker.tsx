import type { ComponentChildren, JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { t, tn } from '../lib/i18n';
import { formatTokens } from '../lib/meter/format';
import { useAction } from './use-action';

export interface MarkerProps {
  title?: string;
  /** How many messages the summary stands for. */
  messages: number;
  summary: string;
  /** Unknown for a note that was pasted by hand. */
  tokensBefore?: number;
  tokensAfter: number;
  /** Undo, or whatever stands in for it. What `run` throws is shown. */
  action?: { label: string; run(): Promise<unknown> };
  /** Shown above the action, while expanded. */
  children?: ComponentChildren;
  /** Shown while collapsed too. */
  footer?: ComponentChildren;
}

function tokensText({ tokensBefore, tokensAfter }: MarkerProps): string {
  const after = formatTokens(tokensAfter);
  if (!tokensBefore) return t('{after} tokens', { after });
  const values = { before: formatTokens(tokensBefore), after, saved: formatTokens(tokensBefore - tokensAfter) };
  return tokensBefore > tokensAfter
    ? t('{before} tokens before, {after} after: {saved} saved', values)
    : t('{before} tokens before, {after} after', values);
}

function withHeadings(summary: string): ComponentChildren[] {
  return summary.split(/^#{2,4} (.+)\n*/m).map((text, index) => (index % 2 ? <b key={index}>{`${text}\n`}</b> : text));
}

/** Stands where messages gave way to a summary. It needs `summary-marker.css`. */
export function SummaryMarker(props: MarkerProps): JSX.Element {
  const { title = t('Chat history summarized'), messages, summary, action, children, footer } = props;
  const [open, setOpen] = useState(false);
  const { run, busy, error } = useAction(async () => action?.run());
  const id = useId();
  return (
    <section class="marker" aria-label={title}>
      <button type="button" class="marker-head" aria-expanded={open} aria-controls={id} onClick={() => setOpen(!open)}>
        <strong>{title}</strong> <span class="faint">{tn(messages, '{count} message', '{count} messages')}</span>
      </button>
      <div id={id} hidden={!open}>
        {open && (
          <div class="marker-body stack">
            {summary && (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
              <section class="marker-summary" aria-label={t('Summary')} tabIndex={0} dir="auto">
                {withHeadings(summary)}
              </section>
            )}
            {children}
            <div class="row spread">
              <span class="faint">{tokensText(props)}</span>
              {action && (
                <button type="button" class="button" aria-disabled={busy} onClick={() => run()}>
                  {action.label}
                </button>
              )}
            </div>
            {error && (
              <p class="error" role="alert">
                {error}
              </p>
            )}
          </div>
        )}
      </div>
      <div class="stack">{footer}</div>
    </section>
  );
}
