import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../../lib/i18n';
import type { Work, Workspace } from './workspace';

/** Each opens a tab, and a site may limit how many chats start at once. */
const MOST_SUBTASKS = 8;
/** The note has room for no more. */
const MOST_CHARS = 600;

function NextField({ value, save }: { value: string; save(next: string): void }): JSX.Element {
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped(value), [value]);
  return (
    <label class="choice">
      {t('What comes next')}
      <input
        type="text"
        autocomplete="off"
        maxLength={MOST_CHARS}
        placeholder={t('Optional. It steers what is kept.')}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => save(currentTarget.value)}
      />
    </label>
  );
}

export function NextSteps({ work: { notes, shown }, workspace }: { work: Work; workspace: Workspace }): JSX.Element {
  return (
    <>
      {notes.length > 1 && (
        <nav class="row subtasks" aria-label={t('Subtasks')}>
          {notes.map(({ next }, index) => (
            <button
              key={index}
              type="button"
              class="button"
              aria-pressed={index === shown}
              onClick={() => workspace.show(index)}
            >
              {next.trim() ? `${index + 1}. ${next}` : t('Subtask {number}', { number: index + 1 })}
            </button>
          ))}
        </nav>
      )}
      <div class="next">
        <NextField key={shown} value={notes[shown]?.next ?? ''} save={(next) => workspace.setNext(shown, next)} />
        {notes.length < MOST_SUBTASKS && (
          <button
            type="button"
            class="button"
            title={t('Each subtask gets its own note and its own fresh chat')}
            onClick={() => workspace.addSubtask()}
          >
            {t('Add a subtask')}
          </button>
        )}
        {notes.length > 1 && (
          <button type="button" class="button" onClick={() => workspace.removeSubtask(shown)}>
            {t('Remove subtask')}
          </button>
        )}
      </div>
    </>
  );
}
