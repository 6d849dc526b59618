/** Resolves with the first thing that `find` finds, or undefined once the time is up or the signal aborts. */
export function waitFor<Found>(
  find: () => Found | undefined | false,
  milliseconds: number,
  signal: AbortSignal,
): Promise<Found | undefined> {
  return new Promise((resolve) => {
    const finish = (): void => {
      observer.disconnect();
      clearInterval(poll);
      clearTimeout(timer);
      signal.removeEventListener('abort', finish);
      resolve((!signal.aborted && find()) || undefined);
    };
    const check = (): void => {
      if (signal.aborted || find()) finish();
    };
    // Timers fire once a second in a hidden tab, while mutations come at once. A field's value causes none.
    const observer = new MutationObserver(check);
    const poll = setInterval(check, 50);
    const timer = setTimeout(finish, milliseconds);
    observer.observe(document, { childList: true, subtree: true, characterData: true });
    signal.addEventListener('abort', finish);
    check();
  });
}

/** Lets queued work run. Unlike a timer, this is not slowed in a hidden tab. */
export function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
}

/** Resolves once the document has been parsed, and the page has had its turn to answer that. */
export function afterParsing(): Promise<unknown> {
  return new Promise((resolve) => {
    if (document.readyState !== 'loading') resolve(undefined);
    else document.addEventListener('DOMContentLoaded', () => setTimeout(resolve));
  });
}
