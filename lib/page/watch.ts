/** What a page is doing that changes it all the time. */
export type Busy = 'loading' | 'streaming';

const SETTLE_MS = 300;
const BUSY_MS: Record<Busy, number> = { loading: SETTLE_MS, streaming: 700 };

/**
 * Calls `look` shortly after the page changes, and never while it is idle or hidden.
 * The observer lets go after one task's mutations, but the page pays for a record of each. So while `look` says that
 * it is busy, it is looked at on a timer with no observer at all. The arrival of `ours` is no change.
 */
export function watchPage(look: () => Busy | undefined, ours: Node, signal: AbortSignal): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stop = (): void => {
    observer.disconnect();
    clearTimeout(timer);
  };
  const after = (milliseconds: number): void => {
    stop();
    timer = setTimeout(run, milliseconds);
  };
  const run = (): void => {
    stop();
    if (signal.aborted || document.hidden) return;
    const busy = look();
    if (signal.aborted) return;
    if (busy) after(BUSY_MS[busy]);
    else {
      observer.observe(document, { childList: true, subtree: true, characterData: true });
      // Themes are set on these two.
      for (const root of [document.documentElement, document.body]) observer.observe(root, { attributes: true });
    }
  };
  const observer = new MutationObserver((changes) => {
    if (changes.length > 1 || changes[0]?.addedNodes[0] !== ours) after(SETTLE_MS);
  });
  document.addEventListener('visibilitychange', run, { signal });
  (globalThis as { navigation?: EventTarget }).navigation?.addEventListener('currententrychange', () => after(0), {
    signal,
  });
  addEventListener('popstate', () => after(0), { signal });
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => after(SETTLE_MS), { signal });
  signal.addEventListener('abort', stop);
  run();
}
