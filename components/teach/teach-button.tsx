import type { JSX } from 'preact';
import { browser } from 'wxt/browser';
import { t } from '../../lib/i18n';
import { connect } from '../../lib/messaging/client';
import { addedSites } from '../../lib/sites/added-sites';
import { hostedSiteAt, hostPattern } from '../../lib/sites/catalog';
import type { recipeService } from '../../lib/teach/service';
import { useAction } from '../use-action';
import { useLoaded } from '../use-loaded';

export const recipes = connect<typeof recipeService>('recipes');

/** Call it straight from a click, or the browser will not ask. */
export async function requestAccess(origin: string): Promise<void> {
  if (await browser.permissions.request({ origins: [hostPattern(origin)] })) return;
  throw new Error(t('Respool needs access to {site} to read your chats there.', { site: new URL(origin).host }));
}

/** The popup's way into checking or teaching the tab's site. */
export function TeachButton({ tabId, url }: { tabId: number; url: URL }): JSX.Element | null {
  const [known] = useLoaded(async () => Boolean(hostedSiteAt(url) ?? (await addedSites())[url.origin]));
  const { run, error } = useAction(async () => {
    // The browser's question can close the popup, so the panel is opened meanwhile, by the right that the popup gives.
    const [access, opened] = await Promise.allSettled([requestAccess(url.origin), recipes.openPanel(tabId)]);
    if (access.status === 'rejected') throw access.reason;
    if (opened.status === 'rejected') await recipes.openPanel(tabId);
    window.close();
  });
  if (known === undefined || !url.protocol.startsWith('http')) return null;
  return (
    <div class="row">
      <button type="button" class="link" onClick={() => run()}>
        {known ? t('Check this site') : t('Teach Respool this site')}
      </button>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}
