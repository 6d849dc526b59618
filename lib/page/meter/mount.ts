import { browser } from 'wxt/browser';
import type { Meter } from '../../chat/protocol';
import { percentOf } from '../../meter/format';
import { levelOf } from '../../meter/usage';
import { lastMeterKey } from '../../store/chat-key';
import { type ChatPage, chatClient } from '../chat-page';
import { element, trusted } from '../dom';
import { loadModule } from '../modules';
import { type Draft, gaugeDraft } from './draft';
import { hintElement } from './hint';
import { createHost, type Host } from './host';
import { createRing } from './ring';

type PopoverModule = typeof import('../../../entrypoints/page-modules/popover');

/** A count that comes sooner than this spares the page a frame for a ring with nothing to show. */
const COUNTING_DELAY_MS = 600;

/** Shows the ring and its hint while the tab is on a chat, and opens the popover. */
export function mountMeter(page: ChatPage): Host {
  const { signal } = page;
  const host = createHost(page);
  const ring = createRing();
  const hintSlot = element('div', { role: 'status' });
  host.frame.prepend(ring.button, ring.tooltip);
  host.dock.append(hintSlot);
  let remembered: Meter | undefined;
  let shownHint = '';
  let shownBadge: string | undefined;
  let draft: Draft | undefined;
  let draftDismissed = false;
  let waiting: ReturnType<typeof setTimeout> | undefined;
  let due = false;

  const openPopover = async (startHandoff = false): Promise<void> => {
    const { togglePopover } = await loadModule<PopoverModule>('popover');
    togglePopover({ page, host, button: ring.button, startHandoff, onToggle: render });
  };

  const answer = async (id: string, value?: string): Promise<void> => {
    const { notice } = page;
    if (value === 'handoff') return openPopover(true);
    if (notice && value !== undefined) return void notice.run?.(value);
    if (notice) return page.notify(undefined);
    if (id === 'draft') {
      draftDismissed = true;
      return render();
    }
    await chatClient.answerHint({ view: await page.view(), id, value });
    await page.ask('refresh');
  };

  const showBadge = (meter: Meter | undefined): void => {
    const badge = meter && {
      percent: percentOf(meter.reading?.tokens ?? 0, meter.thresholds.room),
      level: levelOf(meter),
    };
    // Browsers differ in which changes of address clear a badge.
    const wanted = badge && JSON.stringify([badge, location.href]);
    if (wanted !== shownBadge) chatClient.badge(badge).catch(() => {});
    shownBadge = wanted;
  };

  const showDraft = (next: Draft | undefined): void => {
    if (JSON.stringify(next) === JSON.stringify(draft)) return;
    draft = next;
    draftDismissed &&= Boolean(next?.warning);
    render();
  };

  const render = (): void => {
    due ||= Boolean(page.meter ?? remembered ?? page.notice);
    if (!due || signal.aborted) return;
    clearTimeout(waiting);
    const label = ring.button.textContent;
    ring.show(page.meter ?? remembered, draft);
    showBadge(page.meter);
    host.publish(page.meter);
    const warning = draftDismissed ? undefined : draft?.warning;
    const hint = ring.button.ariaExpanded === 'true' ? undefined : (page.notice ?? warning ?? page.meter?.hint);
    const wanted = JSON.stringify(hint) ?? '';
    if (wanted !== shownHint)
      hintSlot.replaceChildren(hint ? hintElement(hint, (value) => answer(hint.id, value)) : '');
    shownHint = wanted;
    // The pill's width goes with its text.
    if (!host.element.isConnected || label !== ring.button.textContent) host.attach();
  };

  ring.button.onclick = trusted(() => openPopover());
  page.onLook.on(() => {
    if (due) return host.attach();
    if (!page.layout) return;
    waiting ??= setTimeout(() => {
      due = true;
      render();
    }, COUNTING_DELAY_MS);
  }, signal);
  page.onMeter.on(render, signal);
  gaugeDraft(page, showDraft);
  signal.addEventListener('abort', () => showBadge(undefined));
  page.onVisit.on(async () => {
    const { visit } = page;
    remembered = undefined;
    if (!visit?.place.chatId) return;
    const key = lastMeterKey(page.siteId, visit.place.chatId);
    const stored = await browser.storage.local.get(key);
    if (visit === page.visit) remembered = stored[key] as Meter | undefined;
    render();
  }, signal);
  return host;
}
