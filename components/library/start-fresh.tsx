import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { t } from '../../lib/i18n';
import type { ChatRow } from '../../lib/store/chats';
import { type Layers, resolveSettings } from '../../lib/store/settings';
import { siteChoices } from '../site-switches';
import { useAction } from '../use-action';
import { useLoaded } from '../use-loaded';
import { library } from './client';

interface Props {
  label: string;
  chat: ChatRow;
  /** Without it, a note is written for the destination. */
  note?: string;
  layers: Layers;
}

export function StartFresh({ label, chat, note, layers }: Props): JSX.Element {
  const [all = []] = useLoaded(siteChoices);
  const sites = all.filter(({ id }) => resolveSettings(layers, { site: id }).values.enabled);
  const [chosen, setChosen] = useState(chat.site);
  const site = sites.find(({ id }) => id === chosen) ?? sites[0];
  const { run, busy, error } = useAction(async () => {
    if (!site) return;
    if (!site.granted && !(await browser.permissions.request({ origins: site.origins }))) {
      throw new Error(t('Respool needs access to {site} to put the note there.', { site: site.name }));
    }
    await library.start({ chat: chat.key, note, site: site.id });
  });
  return (
    <div class="row">
      <button type="button" class={note ? 'button' : 'button primary'} aria-disabled={busy} onClick={() => run()}>
        {label}
      </button>
      <select
        aria-label={t('Site of the fresh chat')}
        value={site?.id}
        onChange={({ currentTarget }) => setChosen(currentTarget.value)}
      >
        {sites.map(({ id, name }) => (
          <option key={id} value={id}>
            {t('on {site}', { site: name })}
          </option>
        ))}
      </select>
      {error && (
        <span class="error" role="alert">
          {error}
        </span>
      )}
    </div>
  );
}
