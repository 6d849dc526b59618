import type { Meter } from '../../chat/protocol';
import { t } from '../../i18n';
import { omissionTexts } from '../../meter/omissions';
import { levelOf, maxOutputText, usageText } from '../../meter/usage';
import { element } from '../dom';

export interface Ring {
  button: HTMLButtonElement;
  tooltip: HTMLElement;
  /** Without a meter, the count is still under way. */
  show(meter: Meter | undefined): void;
}

export function createRing(): Ring {
  const dial = element('span', { className: 'dial' });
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
    show(meter) {
      const usage = meter ? usageText(meter) : t('Counting…');
      const stale = meter?.fault && meter.source === 'history' ? t('may be stale') : undefined;
      const share = meter?.reading ? Math.min(1, meter.reading.tokens / meter.thresholds.room) : 0;
      button.ariaLabel = t('Context {usage}', { usage });
      button.dataset.level = meter ? levelOf(meter) : 'unknown';
      button.style.setProperty('--share', String(share));
      const lines = [usage, ...(meter ? [...omissionTexts(meter), stale, maxOutputText(meter)] : [])];
      tooltip.replaceChildren(
        element('strong', {}, t('Context Window Usage')),
        ...lines.flatMap((line) => (line ? element('div', {}, line) : [])),
      );
    },
  };
}
