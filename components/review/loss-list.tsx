import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { ReviewNote } from '../../lib/handoff/review/rewrite';
import { t } from '../../lib/i18n';
import type { Loss } from '../../lib/note/loss';
import { review } from './client';
import { useSettled } from './use-settled';

const PAUSE_MS = 700;
const PAGE = 10;

export function LossList({
  note: { text, outgoing },
  restore,
}: {
  note: ReviewNote;
  restore(loss: Loss): void;
}): JSX.Element {
  const { through } = outgoing;
  const { value, error } = useSettled(() => review.losses({ text, through }), [text, through], PAUSE_MS);
  const [most, setMost] = useState(PAGE);
  const [restored, setRestored] = useState<string>();
  const list = useRef<HTMLUListElement>(null);
  const losses = value?.filter(({ term }) => !text.includes(term));
  const press = (loss: Loss): void => {
    restore(loss);
    setRestored(loss.term);
    // The button is about to go, and the keyboard needs somewhere to be.
    list.current?.focus({ preventScroll: true });
  };
  const status = (): string => {
    if (!losses) return error ?? t('Comparing the note with the chat…');
    if (restored && text.includes(restored)) return t('Restored “{term}” with its passage.', { term: restored });
    return losses.length
      ? t('Names, numbers, paths and links that are in the chat and not in the note, the likeliest to be missed first.')
      : t('No name, number, path or link was found missing.');
  };
  return (
    <>
      <p class="faint" role="status">
        {status()}
      </p>
      <ul ref={list} class="losses" tabIndex={-1}>
        {losses?.slice(0, most).map((loss) => (
          <li key={loss.term}>
            <strong dir="auto">{loss.term}</strong>
            <button
              type="button"
              class="link"
              aria-label={t('Restore {term}', { term: loss.term })}
              onClick={() => press(loss)}
            >
              {t('Restore')}
            </button>
            <p class="faint" dir="auto">
              {loss.passage}
            </p>
          </li>
        ))}
      </ul>
      {losses && losses.length > most && (
        <button type="button" class="button" onClick={() => setMost(most + 3 * PAGE)}>
          {t('Show more')}
        </button>
      )}
    </>
  );
}
