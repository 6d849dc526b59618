import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { t, tn } from '../../lib/i18n';
import type { ChatPage } from '../../lib/page/chat-page';
import { scrollThrough } from '../../lib/page/scroll-through';
import { useAction } from '../use-action';

/** For a chat that only the page can tell, and of which the page has shown only a part. */
export function ReadTheRest({ page }: { page: ChatPage }): JSX.Element | null {
  const [count, setCount] = useState(0);
  const scrolling = useRef<AbortController | undefined>(undefined);
  const stop = (): void => scrolling.current?.abort();
  useEffect(() => stop, []);
  const { run, busy, result } = useAction(async () => {
    scrolling.current = new AbortController();
    const reachedTop = await scrollThrough(page, setCount, scrolling.current.signal);
    return { reachedTop, opening: page.visit?.transcript().turns[0]?.text.slice(0, 80) ?? '' };
  });
  const { meter, visit } = page;
  // Scrolling makes the site load history, which would prolong its rate limit.
  if (
    !visit ||
    meter?.source !== 'page' ||
    meter.reading?.coverage !== 'partial' ||
    meter.lopsided ||
    meter.fault === 'rate-limited'
  )
    return null;
  const confirm = (): Promise<void> => {
    visit.fromStart = true;
    return page.ask('refresh');
  };
  return (
    <>
      {busy && <p role="status">{tn(count, '{count} message read…', '{count} messages read…')}</p>}
      {result?.reachedTop && (
        <>
          <p role="status">
            {t('The page goes back to “{opening}”. Is that the chat’s first message?', { opening: result.opening })}
          </p>
          <button type="button" class="button" onClick={confirm}>
            {t('Yes, the chat starts there')}
          </button>
          <p class="faint">
            {t('If it is not, load the earlier messages with the site’s own button, and scroll again.')}
          </p>
        </>
      )}
      <button type="button" class="button" onClick={busy ? stop : () => run()}>
        {busy ? t('Stop scrolling') : t('Scroll through to read the rest')}
      </button>
    </>
  );
}
