import { Fragment, type JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { t } from '../../lib/i18n';
import { connect } from '../../lib/messaging/client';
import { readTurns } from '../../lib/page/read-turns';
import type { Recipe } from '../../lib/sites/taught/recipes';
import type { lessonService } from '../../lib/teach/service';
import { useAction } from '../use-action';

const lesson = connect<typeof lessonService>('lesson');
const TURNS_SHOWN = 6;

interface PreviewProps {
  recipe: Recipe;
  earlier?: Recipe;
  /** The site's own module knows the window and the addresses. */
  repairs: boolean;
  startOver(): void;
  done(): void;
}

/** What the recipe reads, before it is saved. */
export function Preview({ recipe, earlier, repairs, startOver, done }: PreviewProps): JSX.Element {
  const { turns } = useMemo(() => readTurns({ ...recipe.layout, name: 'taught' }), [recipe]);
  const [window, setWindow] = useState(String(earlier?.window ?? ''));
  const [newChat, setNewChat] = useState(
    location.origin + (earlier?.newChat ?? (recipe.chatPrefix ? '/' : location.pathname)),
  );
  const save = useAction(async () => {
    if (!repairs && !window.trim()) throw new Error(t('Give the model’s window, such as 128k.'));
    await lesson.save({ ...recipe, window: undefined, ...(!repairs && { window, newChat }) });
    done();
  });
  const questions = turns.filter(({ role }) => role === 'user').length;
  return (
    <>
      <p role="status">
        {t('Read from this page: {questions} from you, {replies} from the assistant.', {
          questions,
          replies: turns.length - questions,
        })}
      </p>
      <dl class="figures turns">
        {turns.slice(-TURNS_SHOWN).map(({ role, text }, index) => (
          <Fragment key={index}>
            <dt>{role === 'user' ? t('You') : t('Reply')}</dt>
            <dd>{text.slice(0, 200)}</dd>
          </Fragment>
        ))}
      </dl>
      {!repairs && (
        <>
          <label>
            {t('The model’s window, in tokens')}
            <input
              type="text"
              placeholder="128k"
              value={window}
              onInput={({ currentTarget }) => setWindow(currentTarget.value)}
            />
          </label>
          <label>
            {t('The address of a new chat')}
            <input type="text" value={newChat} onInput={({ currentTarget }) => setNewChat(currentTarget.value)} />
          </label>
        </>
      )}
      {save.error && (
        <p class="error" role="alert">
          {save.error}
        </p>
      )}
      <div class="row spread">
        <button type="button" class="button primary" onClick={() => save.run()}>
          {t('Save')}
        </button>
        <button type="button" class="link" onClick={startOver}>
          {t('Start over')}
        </button>
      </div>
    </>
  );
}
