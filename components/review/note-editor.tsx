import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { ReviewNote } from '../../lib/handoff/review/rewrite';
import { t } from '../../lib/i18n';
import { methodText } from '../../lib/summarizers/wording';
import { review } from './client';
import { useSettled } from './use-settled';

const COUNT_PAUSE_MS = 150;

function SizeMeter({ note, refit }: Pick<Props, 'note' | 'refit'>): JSX.Element {
  const { text, family, budget, outgoing, maxChars = Infinity } = note;
  const { value } = useSettled(() => review.count({ text, family }), [text, family], COUNT_PAUSE_MS);
  const tokens = text === outgoing.note.text ? outgoing.note.tokens : (value ?? outgoing.note.tokens);
  const excess =
    text.length > maxChars
      ? t('Too long for the message box, which takes {most} characters.', { most: maxChars })
      : tokens > budget && t('{tokens} over the budget', { tokens: tokens - budget });
  return (
    <div class="size" data-over={Boolean(excess)}>
      <div class="row">
        <span id="note-size">{t('{tokens} of {budget} tokens', { tokens, budget })}</span>
        <span class="warning-text" role="status">
          {excess}
        </span>
        {excess && (
          <button type="button" class="link" title={t('Keeps your edits, and drops other excerpts')} onClick={refit}>
            {t('Make it fit')}
          </button>
        )}
      </div>
      <div class="size-bar" style={{ '--used': `${Math.min(100, (100 * tokens) / budget)}%` }} />
    </div>
  );
}

/** A text box scrolls to its caret only as it gains the focus. */
function reveal(box: HTMLTextAreaElement, term: string): void {
  const start = box.value.indexOf(term);
  box.blur();
  box.setSelectionRange(start, start);
  box.focus();
  box.setSelectionRange(start, start + term.length);
}

interface Props {
  note: ReviewNote;
  /** It is being written again, and anything typed now would be lost. */
  locked: boolean;
  edit(text: string): void;
  refit(): void;
}

export function NoteEditor({ note, locked, edit, refit }: Props): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const unsupported = note.unsupported.filter((term) => note.text.includes(term));
  return (
    <>
      <SizeMeter note={note} refit={refit} />
      {unsupported.length > 0 && (
        <section class="notice" aria-label={t('Not found in the chat')}>
          <p>{t('The model’s summary has these, but the chat does not. Check them:')}</p>
          <div class="row">
            {unsupported.map((term) => (
              <button key={term} type="button" class="link" onClick={() => box.current && reveal(box.current, term)}>
                {term}
              </button>
            ))}
          </div>
        </section>
      )}
      {/* With autocomplete on, the browser would save the text in its session file. */}
      <textarea
        ref={box}
        aria-label={t('Note')}
        aria-describedby="note-size"
        autocomplete="off"
        spellcheck={false}
        dir="auto"
        readOnly={locked}
        value={note.text}
        onInput={({ currentTarget }) => edit(currentTarget.value)}
      />
      <p class="faint">
        {methodText(note.outgoing.note.method)} {t('Later notes of this chain respect your edits.')}{' '}
        {note.outgoing.draft && t('Your unsent draft will follow the note.')}
      </p>
    </>
  );
}
