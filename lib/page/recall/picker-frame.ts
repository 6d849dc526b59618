/**
 * Shows the picker. The frame is in a closed shadow root, so the page can neither find it nor read the ticket in its
 * address, and the two never talk: what the user inserts comes by way of the background.
 */
import { browser } from 'wxt/browser';
import { t } from '../../i18n';
import type { pickerDoorService } from '../../library/picker-service';
import { connect, persistently } from '../../messaging/client';
import { defineService, type Service, serve } from '../../messaging/service';
import type { ChatPage } from '../chat-page';
import { insertText, readDraft, removeText } from '../composer';
import { element } from '../dom';
import type { Host } from '../meter/host';

export type PickerHostService = Service<
  'picker-host',
  { typed(): string; insert(text: string): Promise<void>; close(): void }
>;

interface Opening {
  /** The words of a `recall:` line. */
  ask?: string;
  /** The draft before `@@` was typed into it. */
  draft?: string;
}

const door = connect<typeof pickerDoorService>('picker-door');

const EDGE = 8;
const MOST = { width: 640, height: 480 };

let open: AbortController | undefined;

/** Above the composer where there is room. Its size never depends on what it shows, which the page could measure. */
function place(frame: HTMLElement, editor: HTMLElement | undefined): void {
  const box = editor?.getBoundingClientRect() ?? new DOMRect(0, innerHeight, innerWidth, 0);
  const width = Math.min(MOST.width, innerWidth - 2 * EDGE);
  const height = Math.min(MOST.height, innerHeight - 2 * EDGE);
  const left = Math.min(Math.max(box.left + (box.width - width) / 2, EDGE), innerWidth - width - EDGE);
  const top = Math.min(Math.max(box.top - height - 3 * EDGE, EDGE), innerHeight - height - EDGE);
  for (const [name, length] of Object.entries({ width, height, left, top }))
    frame.style.setProperty(name, `${Math.round(length)}px`);
}

/** What the draft has gained: the `@@`, and whatever was typed before the picker took the focus. */
function triggerIn(editor: HTMLElement | undefined, draft: string | undefined): string | undefined {
  const now = editor ? readDraft(editor) : '';
  if (draft === undefined || now.length < draft.length + 2) return undefined;
  for (const { index } of now.matchAll(/(?=[@＠]{2})/g)) {
    const added = now.slice(index, index + now.length - draft.length);
    // `removeText` takes the last occurrence.
    if (now.slice(0, index) + now.slice(index + added.length) === draft && now.lastIndexOf(added) === index)
      return added;
  }
  return undefined;
}

/** Enter inserts, and the focus then returns to the composer, where the same key held down would send. */
function ignoreHeldEnter(signal: AbortSignal): void {
  const released = new AbortController();
  const onKey = (event: KeyboardEvent): void => {
    if (!event.repeat) released.abort();
    else if (event.key === 'Enter') {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  addEventListener('keydown', onKey, { capture: true, signal: AbortSignal.any([signal, released.signal]) });
}

async function insert(page: ChatPage, text: string, draft: string | undefined): Promise<void> {
  const editor = page.editor();
  const trigger = triggerIn(editor, draft);
  if (trigger) await removeText(page.site, trigger, page.signal);
  if (editor && (await insertText(page.site, text, page.signal).catch(() => false))) return;
  page.notify({
    id: 'recall',
    tone: 'warning',
    text: t('The text could not be inserted here.'),
    actions: [{ label: t('Copy it'), value: 'copy' }],
    run: () => navigator.clipboard.writeText(text).then(() => page.notify(undefined)),
  });
}

export async function openPicker(page: ChatPage, host: Host, { ask, draft }: Opening): Promise<void> {
  open?.abort();
  if (!page.visit) return;
  const own = new AbortController();
  open = own;
  const signal = AbortSignal.any([own.signal, page.signal]);
  const close = (): void => own.abort();
  const leave = (): void => {
    close();
    ignoreHeldEnter(page.signal);
    page.editor()?.focus();
  };
  const listen = { capture: true, signal };
  page.onVisit.on(close, signal);
  addEventListener('pointerdown', close, listen);
  addEventListener('keydown', ({ key }) => key === 'Escape' && close(), listen);

  const ticket = await persistently(async () => door.open({ view: await page.view(), ask }));
  if (signal.aborted) return;
  const scheme = host.scheme();
  const frame = element('iframe', {
    src: `${browser.runtime.getURL('/picker.html')}?${new URLSearchParams({ ticket, scheme })}`,
    title: t('Bring in a past chat'),
    popover: 'manual',
  });
  frame.style.cssText = `position: fixed; margin: 0; padding: 0; box-sizing: border-box; color-scheme: ${scheme};
    border: 1px solid var(--line); border-radius: 12px; background: var(--surface); box-shadow: var(--shadow)`;
  const holder = element('div');
  holder.attachShadow({ mode: 'closed' }).append(frame);
  host.frame.append(holder);
  const position = (): void => place(frame, page.editor());
  position();
  addEventListener('resize', position, { signal });
  frame.showPopover();
  signal.addEventListener('abort', () => holder.remove());

  const methods: PickerHostService['methods'] = {
    typed: () => triggerIn(page.editor(), draft)?.slice(2) ?? '',
    close: leave,
    insert(text) {
      leave();
      return insert(page, text, draft);
    },
  };
  serve([defineService('picker-host', 'extension', methods)], signal);
}
