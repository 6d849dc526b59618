import type { JSX } from 'preact';
import { useEffect, useMemo, useReducer } from 'preact/hooks';
import { t } from '../../lib/i18n';
import { Card } from '../card';
import { siteChoices } from '../site-switches';
import { useLoaded } from '../use-loaded';
import { Actions } from './actions';
import { ChoiceFields } from './choice-fields';
import { LossList } from './loss-list';
import { NextSteps } from './next-steps';
import { NoteEditor } from './note-editor';
import { type Work, Workspace } from './workspace';

function useWorkspace(): Workspace {
  const workspace = useMemo(() => new Workspace(), []);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    workspace.onChange.on(() => redraw());
    addEventListener('beforeunload', (event) => workspace.unsent && event.preventDefault());
    workspace.open();
  }, []);
  return workspace;
}

function LostEdits({ work, workspace }: { work: Work; workspace: Workspace }): JSX.Element | null {
  const lost = work.notes.flatMap((note) => note.lost);
  if (!lost.length && !workspace.earlier) return null;
  return (
    <div class="notice" role="alert">
      <p>
        {lost.length
          ? t('The note was written again, and these edits had no place in it:')
          : t('A subtask that you had edited was removed.')}
      </p>
      {lost.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
        <ul tabIndex={0}>
          {lost.map(({ change, line }, index) => (
            <li key={index}>
              {change === 'added' ? t('You added: {line}', { line }) : t('You removed: {line}', { line })}
            </li>
          ))}
        </ul>
      )}
      <div class="row">
        {workspace.earlier && (
          <button type="button" class="button" onClick={() => workspace.settle(true)}>
            {t('Go back to my version')}
          </button>
        )}
        <button type="button" class="button" onClick={() => workspace.settle(false)}>
          {t('Go on with this one')}
        </button>
      </div>
    </div>
  );
}

export function ReviewPage(): JSX.Element {
  const workspace = useWorkspace();
  const { work, error, busy, results } = workspace;
  const [sites = []] = useLoaded(siteChoices, [results]);
  const note = work?.notes[work.shown];
  return (
    <main class="review">
      <header>
        <h1>{t('Review the note')}</h1>
        <p class="source" role={work ? undefined : 'status'}>
          {work
            ? [work.facts.title, work.facts.siteName].filter(Boolean).join(' · ')
            : (error ?? t('Writing the note…'))}
        </p>
      </header>
      {work && note && (
        <>
          <section class="card editor" aria-label={t('The note')} aria-busy={busy}>
            <NextSteps work={work} workspace={workspace} />
            {work.facts.partial && (
              <p class="notice">{t('Only part of this chat could be read, so the note may lack its start.')}</p>
            )}
            <LostEdits work={work} workspace={workspace} />
            <NoteEditor
              key={work.shown}
              note={note}
              locked={busy}
              edit={(text) => workspace.edit(text)}
              refit={() => workspace.choose({})}
            />
          </section>
          <div class="side">
            <Card title={t('Choices')}>
              <ChoiceFields work={work} workspace={workspace} sites={sites} />
            </Card>
            <Card title={t('Left out')}>
              <LossList key={work.shown} note={note} restore={(loss) => workspace.restore(loss)} />
            </Card>
          </div>
          <Actions work={work} workspace={workspace} site={sites.find(({ id }) => id === work.choices.site)} />
        </>
      )}
    </main>
  );
}
