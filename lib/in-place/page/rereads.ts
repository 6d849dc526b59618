/** These apps keep their history on the user's own machine, so reading it again costs little and misses nothing. */
import type { ChatPage } from '../../page/chat-page';
import { isChatAddress } from './channel';

export function rereadOnChanges(page: ChatPage): void {
  // The end of a request is seen even in a hidden tab, and however short the reply.
  const requests = new PerformanceObserver((list) => {
    if (!list.getEntries().some(({ name }) => isChatAddress(name))) return;
    page.look();
    void page.ask('replied');
  });
  requests.observe({ type: 'resource' });
  page.signal.addEventListener('abort', () => requests.disconnect());

  // A message that is edited or deleted far up changes nothing at the end of the page, where the ring looks.
  let seen: { visit: unknown; size: number | undefined } | undefined;
  page.onLook.on(() => {
    const { visit, layout } = page;
    const size = layout && !visit?.tail.streaming ? sizeOf(`${layout.user},${layout.assistant}`) : undefined;
    const edited = seen?.visit === visit && size !== undefined && seen?.size !== undefined && size !== seen.size;
    seen = { visit, size };
    if (edited) void page.ask('replied');
  }, page.signal);
}

function sizeOf(turns: string): number {
  let size = 0;
  for (const turn of document.querySelectorAll(turns)) size += 1 + turn.textContent.length;
  return size;
}
