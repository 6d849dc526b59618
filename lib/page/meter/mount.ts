import { browser } from 'wxt/browser';
import type { Meter } from '../../chat/protocol';
import { lastMeterKey } from '../../store/chat-key';
import { type ChatPage, chatClient } from '../chat-page';
import { element, trusted } from '../dom';
import { loadModule } from '../modules';
import { hintElement } from './hint';
import { createHost, type Host } from './host';
import { createRing } from './ring';

type PopoverModule = typeof import('../../../entrypoints/page-modules/popover');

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

  const openPopover = async (startHandoff = false): Promise<void> => {
    const { togglePopover } = await loadModule<PopoverModule>('popover');
    togglePopover({ page, host, button: ring.button, startHandoff, onToggle: render });
  };

  const answer = async (id: string, value?: string): Promise<void> => {
    const { notice } = page;
    if (value === 'handoff') return openPopover(true);
    if (notice && value !== undefined) return void notice.run?.(value);
    if (notice) return page.notify(undefined);
    await chatClient.answerHint({ view: await page.view(), id, value });
    await page.ask('refresh');
  };

  const attach = (): void => {
    if (!page.visit || signal.aborted) host.element.remove();
    else if (!host.element.isConnected) document.body.append(host.element);
    // Just after a frame, layout is clean and measuring is free.
    requestAnimationFrame(() => setTimeout(host.position));
  };

  const render = (): void => {
    ring.show(page.meter ?? remembered);
    host.publish(page.meter);
    const hint = ring.button.ariaExpanded === 'true' ? undefined : (page.notice ?? page.meter?.hint);
    const wanted = JSON.stringify(hint) ?? '';
    if (wanted !== shownHint)
      hintSlot.replaceChildren(hint ? hintElement(hint, (value) => answer(hint.id, value)) : '');
    shownHint = wanted;
    if (!host.element.isConnected) attach();
  };

  ring.button.onclick = trusted(() => openPopover());
  page.onLook.on(attach, signal);
  page.onMeter.on(render, signal);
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
