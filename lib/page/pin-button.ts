/** The Pin button by text that is selected in a message. */
import { t } from '../i18n';
import { errorText } from '../messaging/service';
import type { ChatPage } from './chat-page';
import { element, trusted } from './dom';
import type { Host } from './meter/host';
import styles from './pin-button.css?inline';
import { handoffClient } from './receive';

const GAP = 6;
const NOTICE_MS = 4000;

/** The selection, if it is in the chat's messages and not in a box for editing one. */
function selectedRange({ layout, visit }: ChatPage): Range | undefined {
  const selection = getSelection();
  if (!visit || !layout || selection?.type !== 'Range') return undefined;
  const range = selection.getRangeAt(0);
  const inMessage = (node: Node): boolean => {
    const at = node instanceof HTMLElement ? node : node.parentElement;
    return Boolean(at?.closest(`${layout.user},${layout.assistant}`) && !at.isContentEditable);
  };
  // A triple click ends its range at the start of whatever comes next.
  return !range.collapsed && [range.startContainer, range.endContainer].some(inMessage) ? range : undefined;
}

async function pinText(page: ChatPage, text: string): Promise<void> {
  try {
    await handoffClient.pin({ view: await page.view(), text });
    const notice = { id: 'pin', text: t('Pinned. It will pass through every handoff until you unpin it.') };
    page.notify(notice);
    setTimeout(() => page.notice === notice && page.notify(undefined), NOTICE_MS);
  } catch (error) {
    page.notify({ id: 'pin', tone: 'warning', text: errorText(error) });
  }
}

export function followSelection(page: ChatPage, host: Host): void {
  const { signal } = page;
  const button = element('button', { type: 'button', className: 'pin-button' }, t('Pin'));
  host.frame.before(element('style', {}, styles));
  let dragging = false;
  /** Tab has led to the button for this selection, or Escape has closed it. */
  let handled: 'tab' | 'escape' | undefined;

  const show = (): void => {
    const range = dragging || handled === 'escape' ? undefined : selectedRange(page);
    const end = range && [...range.getClientRects()].findLast(({ width, top }) => width > 0 && top < innerHeight);
    if (!end || end.bottom < 0 || !range.toString().trim()) {
      button.remove();
      return;
    }
    if (!button.isConnected) host.frame.append(button);
    // Below the selection: sites put their own buttons above it.
    const left = Math.max(GAP, Math.min(end.right - button.offsetWidth / 2, innerWidth - button.offsetWidth - GAP));
    const top = Math.min(end.bottom + GAP, innerHeight - button.offsetHeight - GAP);
    Object.assign(button.style, { left: `${left}px`, top: `${top}px` });
  };
  const listen = <Type extends keyof DocumentEventMap>(
    type: Type,
    handle: (event: DocumentEventMap[Type]) => void,
  ): void => document.addEventListener(type, handle, { capture: true, signal });

  listen('selectionchange', () => {
    handled = undefined;
    show();
  });
  listen('scroll', show);
  listen('pointerdown', (event) => {
    dragging = event.button === 0 && !event.composedPath().includes(button);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    listen(type, () => {
      dragging = false;
      show();
    });
  }
  listen('keydown', (event) => {
    if (!button.isConnected) return;
    if (event.key === 'Tab' && !event.shiftKey && !handled) {
      event.preventDefault();
      handled = 'tab';
      button.focus({ preventScroll: true });
    } else if (event.key === 'Escape') {
      // On some sites Escape would also stop the reply.
      event.stopPropagation();
      handled = 'escape';
      show();
    }
  });
  // A press would otherwise clear the selection before the click.
  button.onmousedown = (event) => event.preventDefault();
  button.onclick = trusted(() => {
    const text = getSelection()?.toString() ?? '';
    getSelection()?.collapseToEnd();
    return pinText(page, text);
  });
  page.onVisit.on(show, signal);
  show();
}
