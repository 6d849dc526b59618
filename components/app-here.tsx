import type { JSX } from 'preact';
import { browser } from 'wxt/browser';
import { t } from '../lib/i18n';
import { IN_PLACE_APPS } from '../lib/in-place/apps';
import { connect } from '../lib/messaging/client';
import type { accessService } from '../lib/sites/access';
import { type AddedSite, addedSites } from '../lib/sites/added-sites';
import { APPS, hostedSiteAt, hostPattern } from '../lib/sites/catalog';
import { SwitchField } from './fields';
import { useAction } from './use-action';
import { useLoaded } from './use-loaded';

const access = connect<typeof accessService>('access');

interface Found {
  site: AddedSite;
  on: boolean;
}

/** Opening the popup lets us look at this one tab, with no grant. */
async function findApp(tabId: number, url: URL): Promise<Found | undefined> {
  if (!url.protocol.startsWith('http') || hostedSiteAt(url)) return undefined;
  const site = (await addedSites())[url.origin];
  if (site && APPS[site.app]) {
    return { site, on: await browser.permissions.contains({ origins: [hostPattern(url.origin)] }) };
  }
  const looks = await browser.scripting.executeScript({ target: { tabId }, files: ['/recognize.js'] }).catch(() => []);
  const app = String(looks[0]?.result);
  const name = APPS[app];
  return name && !site ? { site: { app, name }, on: false } : undefined;
}

function offerText({ app, name }: AddedSite): string {
  return IN_PLACE_APPS[app]
    ? t(
        'Respool can keep chats here going without end. When one fills up, its requests will be shortened: a summary is sent in place of the older messages. What {app} has stored is never changed.',
        { app: name },
      )
    : t('Respool can show how full chats here are, and hand them off. It is untested on the real {app}.', {
        app: name,
      });
}

/** Turns Respool on or off for the self-hosted app that a tab shows. Draws nothing on any other page. */
export function AppHere({ tabId, url, onChange }: { tabId: number; url: URL; onChange(): void }): JSX.Element | null {
  const [found, reload] = useLoaded(() => findApp(tabId, url));
  const { origin, host } = url;
  const save = async (site?: AddedSite): Promise<void> => {
    await access.set({ origin, site });
    await reload();
    onChange();
  };
  const toggle = useAction(async ({ site, on }: Found) => {
    if (on) return save();
    // The browser's prompt may close the popup, so the address is noted first. Without the grant, that does nothing.
    const noted = access.set({ origin, site });
    const agreed = await browser.permissions.request({ origins: [hostPattern(origin)] });
    await noted;
    await save(agreed ? site : undefined);
    if (!agreed) throw new Error(t('Respool needs access to {site} to read your chats there.', { site: url.hostname }));
  });
  if (!found) return null;

  const { site, on } = found;
  const inPlace = IN_PLACE_APPS[site.app];
  return (
    <section class="stack" aria-label={t('This address')}>
      <h2>{t('{app} at {host}', { app: site.name, host })}</h2>
      {!on && <p>{offerText(site)}</p>}
      {on && inPlace && <p class="faint">{t('While Respool is on here, a full chat’s requests are shortened.')}</p>}
      {on && inPlace?.servesModel && (
        <SwitchField
          label={t('Summarize with this server’s model')}
          value={site.ownServer ?? false}
          save={(ownServer) => save({ ...site, ownServer })}
        />
      )}
      <button
        type="button"
        class={on ? 'button' : 'button primary'}
        aria-disabled={toggle.busy}
        onClick={() => toggle.run(found)}
      >
        {on ? t('Turn off for this address') : t('Turn on for this address')}
      </button>
      {toggle.error && (
        <p class="error" role="alert">
          {toggle.error}
        </p>
      )}
    </section>
  );
}
