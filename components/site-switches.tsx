import type { JSX } from 'preact';
import { browser } from 'wxt/browser';
import { t, withAside } from '../lib/i18n';
import { addedSites } from '../lib/sites/added-sites';
import { HOSTED_SITES, hostPattern, matchPatterns } from '../lib/sites/catalog';
import { resolveSettings } from '../lib/store/settings';
import { SwitchField } from './fields';
import { useLoaded } from './use-loaded';
import type { SettingsState } from './use-settings';

export interface SiteChoice {
  id: string;
  name: string;
  origins: string[];
  granted: boolean;
}

export async function siteChoices(): Promise<SiteChoice[]> {
  const hosted = HOSTED_SITES.map((site) => ({ id: site.id, name: site.name, origins: matchPatterns(site) }));
  const added = Object.entries(await addedSites()).map(([id, { name }]) => ({
    id,
    name: withAside(name, new URL(id).host),
    origins: [hostPattern(id)],
  }));
  const check = async (site: Omit<SiteChoice, 'granted'>): Promise<SiteChoice> => {
    const answers = await Promise.all(
      site.origins.map((origin) => browser.permissions.contains({ origins: [origin] })),
    );
    return { ...site, granted: answers.includes(true) };
  };
  return Promise.all([...hosted, ...added].map(check));
}

/** Turning a site on asks for its host, where that is not granted yet. */
export function SiteSwitches({
  settings,
  show,
}: {
  settings: SettingsState;
  show(site: SiteChoice): boolean;
}): JSX.Element {
  const [sites = [], reload] = useLoaded(siteChoices);
  const turn = async ({ id, name, origins, granted }: SiteChoice, enabled: boolean): Promise<void> => {
    if (enabled && !granted && !(await browser.permissions.request({ origins }))) {
      throw new Error(t('Respool needs access to {site} to read your chats there.', { site: name }));
    }
    await Promise.all([settings.update({ site: id }, { enabled }), reload()]);
  };
  return (
    <div class="switches">
      {sites.filter(show).map((site) => (
        <SwitchField
          key={site.id}
          label={site.name}
          value={site.granted && resolveSettings(settings.layers, { site: site.id }).values.enabled}
          save={(enabled) => turn(site, enabled)}
        />
      ))}
    </div>
  );
}
