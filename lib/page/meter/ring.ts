import type { Meter } from '../../chat/protocol';
import { t, withComma } from '../../i18n';
import { percentOf } from '../../meter/format';
import { omissionTexts } from '../../meter/omissions';
import { levelOf, maxOutputText, usageText } from '../../meter/usage';
import { element } from '../dom';
import type { Draft } from './draft';

export interface Ring {
  button: HTMLButtonElement;
  tooltip: HTMLElement;
  /** Without a meter, the count is still under way. */
  show(meter: Meter | undefined, draft?: Draft): void;
}

export function createRing(): Ring {
  const dial = element('span', { className: 'dial' });
  const pill = element('span', { className: 'pill' });
  const button = element(
    'button',
    { type: 'button', className: 'ring', ariaHasPopup: 'dialog', ariaExpanded: 'false' },
    dial,
  );
  const tooltip = element('div', { id: 'tooltip', className: 'tooltip', role: 'tooltip' });
  button.setAttribute('aria-describedby', tooltip.id);
  return {
    button,
    tooltip,
    show(meter, draft) {
      const usage = meter ? usageText(meter) : t('Counting…');
      const stale = meter?.fault && meter.source === 'history' ? t('may be stale') : undefined;
      const share = meter?.reading ? Math.min(1, meter.reading.tokens / meter.thresholds.room) : 0;
      const percent =
        meter?.settings.meterStyle === 'pill' &&
        meter.reading &&
        percentOf(meter.reading.tokens, meter.thresholds.trigger);
      const progress =
        typeof percent === 'number' ? t('{percent}% of the way to the next summary', { percent }) : undefined;
      pill.textContent = t('Context {usage}', { usage: `${percent}%` });
      const face = progress ? pill : dial;
      // Replacing it during a press would lose the click.
      if (!face.parentNode) button.replaceChildren(face);
      button.ariaLabel = t('Context {usage}', { usage: progress ? withComma(progress, usage) : usage });
      button.style.setProperty('--progress', `${percent || 0}%`);
      button.style.setProperty(
        '--draft',
        String(meter && draft ? draft.tokens / meter.thresholds[progress ? 'trigger' : 'room'] : 0),
      );
      button.classList.toggle('overflows', Boolean(draft?.warning));
      button.dataset.level = meter ? levelOf(meter) : 'unknown';
      button.style.setProperty('--share', String(share));
      const lines = [
        usage,
        progress,
        ...(meter ? [...omissionTexts(meter), stale, draft?.text, maxOutputText(meter)] : []),
      ];
      tooltip.replaceChildren(
        element('strong', {}, t('Context Window Usage')),
        ...lines.flatMap((line) => (line ? element('div', {}, line) : [])),
      );
    },
  };
}
