import type { JSX } from 'preact';
import { browser } from 'wxt/browser';
import { t, tn } from '../../lib/i18n';
import { persistently } from '../../lib/messaging/client';
import { CopyButton } from '../copy-button';
import { download } from '../download';
import { outcomeText } from '../handoff-button';
import type { SiteChoice } from '../site-switches';
import { useAction } from '../use-action';
import { review } from './client';
import type { Work, Workspace } from './workspace';

/** Some file systems take 255 bytes in a name, and a character may need four. */
const NAME_CHARS = 55;

function saveMarkdown(text: string, name: string): void {
  download(new Blob([text], { type: 'text/markdown' }), `${name}.md`);
}

/** The browser asks only during the click itself. */
async function askForAccess(site: SiteChoice | undefined): Promise<void> {
  if (site && !site.granted && !(await browser.permissions.request({ origins: site.origins }))) {
    throw new Error(
      t('Respool needs access to {site} to put the note there. You can copy it instead.', { site: site.name }),
    );
  }
}

export function Actions({
  work,
  workspace,
  site,
}: {
  work: Work;
  workspace: Workspace;
  site?: SiteChoice;
}): JSX.Element {
  const { facts, notes, shown } = work;
  const { results, error, busy, starting } = workspace;
  const text = notes[shown]?.text ?? '';
  const name = [...(facts.title?.trim() || t('Chat'))].slice(0, NAME_CHARS).join('');
  const saveChat = useAction(async () => saveMarkdown(await persistently(() => review.transcript()), name));
  const failed = results?.find(({ failure, unsaved }) => failure || unsaved);
  const problem = error ?? saveChat.error ?? (failed && outcomeText(failed));
  return (
    <footer class="actions">
      <button
        type="button"
        class="button primary"
        aria-disabled={starting}
        onClick={() => starting || workspace.start(askForAccess(site))}
      >
        {tn(notes.length, 'Start fresh chat', 'Start {count} fresh chats')}
      </button>
      <CopyButton key={text} label={t('Copy note')} text={() => text} />
      <button type="button" class="link" onClick={() => saveMarkdown(text, t('{name} (note)', { name }))}>
        {t('Save note')}
      </button>
      <button type="button" class="link" onClick={() => saveChat.run()}>
        {t('Save whole chat')}
      </button>
      <p role="status" class={problem ? 'error' : 'faint'}>
        {problem ||
          (busy && !starting && t('Writing the note…')) ||
          (results &&
            tn(
              results.length,
              'The note is on its way to a new tab.',
              'The notes are on their way to {count} new tabs.',
            ))}
      </p>
    </footer>
  );
}
