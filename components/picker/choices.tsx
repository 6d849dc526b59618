import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../../lib/i18n';
import { formatDate, siteName, titleOf } from '../../lib/library/labels';
import type { PickerStart } from '../../lib/library/picker-service';
import { quotePassage } from '../../lib/library/quote';
import { persistently } from '../../lib/messaging/client';
import { errorText } from '../../lib/messaging/service';
import { moveWithArrows } from '../library/arrow-keys';
import { hitKey, Passages } from '../library/passages';
import { SearchBar } from '../library/search-bar';
import { useSearch } from '../library/use-search';
import { useLoaded } from '../use-loaded';
import { picker } from './client';

/** The texts to insert, in the order in which they were ticked. A note is empty until it has been written. */
export type Chosen = Map<string, string>;

interface Props {
  start: PickerStart;
  chosen: Chosen;
  onChange(change: (old: Chosen) => Chosen): void;
  onEnter(): void;
}

/** The search field, and the notes and passages that can be ticked. */
export function Choices({ start, chosen, onChange, onEnter }: Props): JSX.Element {
  const [text, setText] = useState(start.ask ?? '');
  const [scope, setScope] = useState(start.scope);
  const [error, setError] = useState<string>();
  const { result, busy, status, showMore } = useSearch(
    (request) => persistently(() => picker.search(request)),
    text,
    scope,
  );
  const [chats] = useLoaded(() => persistently(() => picker.chats({ text, scope })), [text, scope]);

  useEffect(() => {
    void picker.typed().then((typed) => setText((since) => typed + since));
    void picker.warm();
  }, []);

  const untick = (key: string): void => onChange((old) => new Map([...old].filter(([each]) => each !== key)));
  const toggle = async (key: string, quote: () => string | Promise<string>): Promise<void> => {
    setError(undefined);
    if (chosen.has(key)) return untick(key);
    onChange((old) => new Map(old).set(key, ''));
    try {
      const quoted = await quote();
      onChange((old) => (old.has(key) ? new Map(old).set(key, quoted) : old));
    } catch (failure) {
      untick(key);
      setError(errorText(failure));
    }
  };
  const entry = (key: string, quote: () => string | Promise<string>, view: ComponentChildren): JSX.Element => (
    <label class="entry">
      <input type="checkbox" checked={chosen.has(key)} onChange={() => toggle(key, quote)} />
      {view}
    </label>
  );

  // Enter first ticks, so that the cost shows, and then inserts.
  const onKeyDown = (event: KeyboardEvent): void => {
    moveWithArrows(event);
    const { key, target, isComposing } = event;
    if (key !== 'Enter' || isComposing || !(target instanceof HTMLInputElement)) return;
    if (target.type === 'checkbox' && !target.checked) target.click();
    else if (chosen.size) onEnter();
    else if (!busy) document.querySelector<HTMLElement>('.entry > input')?.click();
  };

  const searching = !!text.trim();
  const idle =
    chats?.length === 0 ? t('No other chats here yet.') : t('Tick a chat to insert its note, or search for passages.');
  return (
    <section class="choices" aria-label={t('Chats and search')} onKeyDown={onKeyDown}>
      <SearchBar text={text} scope={scope} chat={start.chat} sites={start.sites} onText={setText} onScope={setScope} />
      <p class={error ? 'error' : 'faint'} role="status">
        {error ?? (searching ? status : idle)}
      </p>
      <div class="results" aria-busy={busy}>
        {!!chats?.length && (
          <ul class="entries" aria-label={t('Notes')}>
            {chats.map((chat) => (
              <li key={chat.key}>
                {entry(
                  chat.key,
                  () => persistently(() => picker.note(chat.key)),
                  <span class="passage">
                    <span class="entry-title" dir="auto">
                      {titleOf(chat)}
                    </span>
                    <span class="faint">{[t('Note'), siteName(chat.site), formatDate(chat.openedAt)].join(' · ')}</span>
                  </span>,
                )}
                {chosen.get(chat.key) && (
                  <details>
                    <summary class="faint">{t('Read the note')}</summary>
                    <p class="prose">{chosen.get(chat.key)}</p>
                  </details>
                )}
              </li>
            ))}
          </ul>
        )}
        {searching && (
          <Passages
            result={result}
            onMore={showMore}
            entry={(hit, passage) => entry(hitKey(hit), () => quotePassage(hit), passage)}
          />
        )}
      </div>
    </section>
  );
}
