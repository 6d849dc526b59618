import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Turn } from '../../lib/handoff/review/turns';
import { t, tn } from '../../lib/i18n';
import { review } from './client';
import { useSettled } from './use-settled';

const SEARCH_PAUSE_MS = 150;

function TurnLine({ turn: { number, role, snippet } }: { turn: Turn }): JSX.Element {
  return (
    <span class="turn">
      <strong>{role === 'user' ? t('{number}. You:', { number }) : t('{number}. Assistant:', { number })}</strong>{' '}
      {snippet}
    </span>
  );
}

function TurnList({ pick }: { pick(id: string): void }): JSX.Element {
  const [query, setQuery] = useState('');
  const { value: turns, error } = useSettled(() => review.turns(query), [query], SEARCH_PAUSE_MS);
  return (
    <>
      <input
        type="search"
        autocomplete="off"
        aria-label={t('Find a message by its words or number')}
        placeholder={t('Find by words or number')}
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      <ul class="turns">
        {turns?.map((turn) => (
          <li key={turn.number}>
            <button type="button" onClick={() => pick(turn.id)}>
              <TurnLine turn={turn} />
            </button>
          </li>
        ))}
      </ul>
      <p class="faint" role="status">
        {error ?? (turns?.length === 0 && t('No message has those words.'))}
      </p>
    </>
  );
}

/** `through` is the last message that the note stands for. `choose` gets nothing for the newest. */
export function TurnPicker({ through, choose }: { through?: string; choose(id?: string): void }): JSX.Element {
  const [open, setOpen] = useState(false);
  const [returns, setReturns] = useState(0);
  const toggle = useRef<HTMLButtonElement>(null);
  // The chat may have gone on while the user was in its tab.
  useEffect(() => {
    const returned = (): void => setReturns((count) => count + 1);
    addEventListener('focus', returned);
    return () => removeEventListener('focus', returned);
  }, []);
  const { turn, later = 0 } = useSettled(() => review.position(through), [through, returns], 0).value ?? {};
  const pick = (id?: string): void => {
    setOpen(false);
    toggle.current?.focus();
    choose(id);
  };
  return (
    <div class="choice">
      <span id="hand-off-from">{t('Hand off from')}</span>
      <button
        ref={toggle}
        id="chosen-turn"
        type="button"
        class="picker"
        aria-labelledby="hand-off-from chosen-turn"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {turn && later > 0 ? <TurnLine turn={turn} /> : <span class="turn">{t('The newest message')}</span>}
      </button>
      {open && <TurnList pick={pick} />}
      {later > 0 && (
        <p class="faint">
          <span class="warning-text">
            {tn(later, '{count} later message is left out.', '{count} later messages are left out.')}
          </span>{' '}
          <button type="button" class="link" onClick={() => pick()}>
            {t('Include all')}
          </button>
        </p>
      )}
    </div>
  );
}
