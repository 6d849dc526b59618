import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { t } from '../../lib/i18n';
import { findLayout } from '../../lib/page/layout';
import type { SitePage } from '../../lib/sites/page-contract';
import type { Recipe } from '../../lib/sites/taught/recipes';
import { chatPrefixOf, EDITORS, editorAt, learn } from '../../lib/teach/learn';
import { point } from '../../lib/teach/pointing';
import { Preview } from './preview';

interface TeachingProps {
  site: SitePage;
  earlier?: Recipe;
  panel: HTMLElement;
  done(): void;
}

interface Progress {
  picked: Element[];
  recipe?: Recipe;
  problem?: string;
}

function advance(site: SitePage, picked: Element[], pointed: Element): Progress {
  const [question, reply] = picked;
  if (!question || !reply) {
    const isText = pointed.textContent.trim() && !pointed.closest(EDITORS) && !pointed.querySelector(EDITORS);
    return isText ? { picked: [...picked, pointed] } : { picked, problem: t('Click on the words of a message.') };
  }
  const editor = editorAt(pointed);
  if (!editor) return { picked, problem: t('No text box was found there. One inside a frame cannot be reached.') };
  if (!question.isConnected || !reply.isConnected) {
    return { picked: [], problem: t('The page redrew those messages. Pick two that are on screen together.') };
  }
  const recipe = learn(question, reply, editor, findLayout(site.layouts) ?? site.layouts[0]);
  if (!recipe) return { picked: [], problem: t('Those two could not be told apart. Try another message and reply.') };
  const url = new URL(location.href);
  return { picked, recipe: { ...recipe, chatPrefix: site.locate(url)?.chatId ? undefined : chatPrefixOf(url) } };
}

export function Teaching({ site, earlier, panel, done }: TeachingProps): JSX.Element {
  const [{ picked, recipe, problem }, setProgress] = useState<Progress>({ picked: [] });
  const startOver = (): void => setProgress({ picked: [] });
  useLayoutEffect(() => {
    const step = new AbortController();
    panel.focus();
    if (!recipe)
      point(panel, picked.length === 2, (pointed) => setProgress(advance(site, picked, pointed)), step.signal);
    return () => step.abort();
  }, [picked, recipe]);

  if (recipe)
    return (
      <Preview recipe={recipe} earlier={earlier} repairs={site.layouts.length > 0} startOver={startOver} done={done} />
    );
  const steps = [t('Click one of your own messages.'), t('Click one reply.'), t('Click the box that you type in.')];
  return (
    <>
      <p aria-live="polite" class={picked.length < 2 ? 'picking-messages' : undefined}>
        {t('Step {step} of 3.', { step: picked.length + 1 })} <strong>{steps[picked.length]}</strong>
      </p>
      {problem && (
        <p class="error" role="alert">
          {problem}
        </p>
      )}
      {!picked.length && (
        <p class="faint">
          {t('A chat with a few exchanges works best. The up and down keys point too, and Enter picks.')}
        </p>
      )}
    </>
  );
}
