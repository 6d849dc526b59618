import { t } from '../../i18n';
import { recallRequest } from '../../library/recall-line';
import type { ChatPage } from '../chat-page';
import { element, trusted } from '../dom';
import type { Host } from '../meter/host';
import { openPicker } from './picker-frame';

const TAG = 'respool-recall';
const MOST_A_BLOCK = 5;

const STYLES = `button {
  margin: 2px 0 2px 8px; padding: 3px 10px; min-height: 24px; border: 1px solid color-mix(in srgb, currentColor 45%, transparent);
  border-radius: 12px; background: none; color: inherit; font: 12px / 1.4 system-ui, sans-serif; cursor: pointer;
} button:hover { background: #8883; }`;

/** The text that each holder was made for. */
const shown = new WeakMap<Element, string>();

/** The innermost only: a heading for screen readers may repeat the words, with the whole reply as its block. */
function blocksThatMention(reply: HTMLElement): HTMLElement[] {
  const blocks = new Set<HTMLElement>();
  const walker = document.createTreeWalker(reply, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { nodeValue, parentElement } = walker.currentNode;
    const block = /recall/i.test(nodeValue ?? '') && parentElement?.closest<HTMLElement>('p,li,pre,div');
    if (block) blocks.add(block);
  }
  return [...blocks].filter((block, _, all) => !all.some((other) => other !== block && block.contains(other)));
}

/** In a block of code, `recall:` is a request only if the block holds nothing else. */
function requestsIn(block: HTMLElement): string[] {
  // biome-ignore lint/performance/useDomNodeTextContent: only this gives the lines as they are shown
  const lines = block.innerText.split('\n').filter((line) => line.trim());
  const requests = lines.flatMap((line) => recallRequest(line) ?? []);
  return block.closest('pre') && requests.length < lines.length ? [] : requests.slice(0, MOST_A_BLOCK);
}

/** The buttons live in a shadow root, so the site's text, and our reading of it, stay as they were. */
export function addRecallButtons(page: ChatPage, host: Host, replies: HTMLElement[]): void {
  for (const block of replies.flatMap(blocksThatMention)) {
    const old = block.querySelector(`:scope > ${TAG}`);
    if (old && shown.get(old) === block.textContent) continue;
    old?.remove();
    const requests = requestsIn(block);
    if (!requests.length) continue;
    const buttons = requests.map((ask, index) =>
      element(
        'button',
        {
          type: 'button',
          title: ask,
          onclick: trusted(() => openPicker(page, host, { ask })),
        },
        requests.length > 1 ? t('Look up {number} in the library', { number: index + 1 }) : t('Look up in the library'),
      ),
    );
    const holder = document.createElement(TAG);
    holder.attachShadow({ mode: 'open' }).append(element('style', {}, STYLES), ...buttons);
    shown.set(holder, block.textContent);
    block.append(holder);
    page.signal.addEventListener('abort', removeButtons);
  }
}

function removeButtons(): void {
  for (const holder of document.querySelectorAll(TAG)) holder.remove();
}
