import type { JSX } from 'preact';
import type { Meter } from '../lib/chat/protocol';
import { omissionTexts } from '../lib/meter/omissions';
import { levelOf, usageText } from '../lib/meter/usage';
import { pastWindowText, problemTexts } from '../lib/meter/wording';

/** How full the chat is, and whatever qualifies that figure. */
export function UsageSummary({ meter }: { meter: Meter }): JSX.Element {
  const { reading, thresholds } = meter;
  const level = levelOf(meter);
  const share = (tokens: number): string => `${Math.min(100, (100 * tokens) / thresholds.room)}%`;
  const warnings = [...problemTexts(meter), ...(level === 'full' ? [pastWindowText(meter)] : [])];
  return (
    <div class="usage" data-level={level}>
      <strong>{usageText(meter)}</strong>
      {reading && (
        <div class="usage-bar" style={{ '--used': share(reading.tokens), '--trigger': share(thresholds.trigger) }} />
      )}
      {omissionTexts(meter).map((text) => (
        <p key={text} class="faint">
          {text}
        </p>
      ))}
      {warnings.length > 0 && <p class="warning-text">{warnings.join(' ')}</p>}
    </div>
  );
}
