import { type JSX, render } from 'preact';
import { Breakdown, Heaviest } from '../../components/popover/breakdown';
import breakdownStyles from '../../components/popover/breakdown.css?inline';
import { ChatSettings } from '../../components/popover/chat-settings';
import { Figures } from '../../components/popover/figures';
import { HandoffSection } from '../../components/popover/handoff-section';
import { PinsSection } from '../../components/popover/pins-section';
import pinsStyles from '../../components/popover/pins-section.css?inline';
import styles from '../../components/popover/popover.css?inline';
import { ReadTheRest } from '../../components/popover/read-the-rest';
import { SummarySection } from '../../components/popover/summary-section';
import summaryStyles from '../../components/popover/summary-section.css?inline';
import { UsageSummary } from '../../components/usage-summary';
import { t } from '../../lib/i18n';
import type { ChatPage } from '../../lib/page/chat-page';
import { element } from '../../lib/page/dom';
import { floatPanel } from '../../lib/page/floating-panel';
import { addStyles } from '../../lib/page/in-page-views';
import type { Host } from '../../lib/page/meter/host';

interface Opening {
  page: ChatPage;
  host: Host;
  button: HTMLElement;
  startHandoff: boolean;
  onToggle(): void;
}

function Popover({ page, startHandoff }: Opening): JSX.Element {
  const { meter } = page;
  return (
    <div class="stack">
      <h2>{t('Context Window Usage')}</h2>
      {meter ? <UsageSummary meter={meter} /> : <p>{t('Counting…')}</p>}
      <ReadTheRest page={page} />
      {meter?.fault && (
        <button type="button" class="button" onClick={() => page.ask('retry')}>
          {t('Read the chat again')}
        </button>
      )}
      {meter && <Figures meter={meter} />}
      {meter && <Breakdown meter={meter} />}
      <HandoffSection page={page} pressed={startHandoff} close={() => open?.abort()} />
      <SummarySection page={page} />
      <PinsSection page={page} />
      {meter && <Heaviest meter={meter} />}
      {meter && <ChatSettings page={page} meter={meter} />}
    </div>
  );
}

let open: AbortController | undefined;

export function togglePopover(opening: Opening): void {
  const { page, host, button, onToggle } = opening;
  if (open) {
    open.abort();
    return;
  }
  open = new AbortController();
  const { signal } = open;
  const close = (): void => open?.abort();
  const panel = element('div', {
    className: 'popover',
    role: 'dialog',
    ariaLabel: t('Context Window Usage'),
    tabIndex: -1,
  });
  const draw = (): void => render(<Popover {...opening} />, panel);
  const expand = (expanded: boolean): void => {
    button.ariaExpanded = String(expanded);
    onToggle();
  };
  addStyles(host.frame, styles, pinsStyles, breakdownStyles, summaryStyles);
  host.dock.before(panel);
  draw();
  expand(true);
  floatPanel(panel, button, close, signal);
  panel.focus({ preventScroll: true });
  page.onMeter.on(draw, signal);
  page.onVisit.on(() => page.meter || close(), signal);
  page.signal.addEventListener('abort', close, { signal });
  signal.addEventListener('abort', () => {
    open = undefined;
    render(null, panel);
    panel.remove();
    expand(false);
  });
}
