import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { t } from '../../lib/i18n';
import { persistently } from '../../lib/messaging/client';
import type { ChatPage } from '../../lib/page/chat-page';
import { handoffClient } from '../../lib/page/receive';
import { useAction } from '../use-action';
import { useLoaded } from '../use-loaded';

/** It needs `pins-section.css`. */
export function PinsSection({ page }: { page: ChatPage }): JSX.Element {
  const load = (): Promise<string[]> => persistently(async () => handoffClient.pins(await page.view()));
  const [pins = [], reload] = useLoaded(() => load().catch(() => []), [page.meter?.reading?.messages]);
  const [typed, setTyped] = useState('');
  const field = useRef<HTMLInputElement>(null);
  const { run, error } = useAction(async (change: 'pin' | 'unpin', text: string) => {
    await persistently(async () => handoffClient[change]({ view: await page.view(), text }));
    if (change === 'pin') setTyped((now) => (now === text ? '' : now));
    field.current?.focus();
    await reload();
  });
  return (
    <details>
      <summary>{pins.length ? t('Pins ({count})', { count: pins.length }) : t('Pins')}</summary>
      <div class="stack">
        <ul class="pins">
          {pins.map((text) => (
            <li key={text}>
              <span dir="auto">{text}</span>
              <button
                type="button"
                class="link"
                aria-label={t('Unpin {text}', { text: text.slice(0, 60) })}
                onClick={() => run('unpin', text)}
              >
                {t('Unpin')}
              </button>
            </li>
          ))}
        </ul>
        <div class="pin-entry">
          <input
            ref={field}
            type="text"
            autocomplete="off"
            aria-label={t('A line to pin')}
            placeholder={t('A line to pin')}
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            onKeyDown={({ key, isComposing }) => key === 'Enter' && !isComposing && run('pin', typed)}
          />
          <button type="button" class="button" onClick={() => run('pin', typed)}>
            {t('Pin')}
          </button>
        </div>
        <p class={error ? 'error' : 'faint'} role="status">
          {error ?? t('Pins pass through every handoff word for word. You can also select text in the chat to pin it.')}
        </p>
      </div>
    </details>
  );
}
