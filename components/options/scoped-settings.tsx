import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../lib/i18n';
import { nameParts, names } from '../../lib/meter/model-names';
import { resolveSettings, type Scope, type Settings } from '../../lib/store/settings';
import { TextField } from '../fields';
import { LayerFields } from '../layer-fields';
import { siteChoices } from '../site-switches';
import { useLoaded } from '../use-loaded';
import type { SettingsState } from '../use-settings';

const KEYS = ['triggerPercent', 'triggerTokens', 'drainPercent', 'window'] as const;
const LONGEST_NAME = 80;

const setsAny = (layer: Partial<Settings> = {}): boolean => KEYS.some((key) => key in layer);

interface ScopeProps {
  name: string;
  scope: Scope;
  layer?: Partial<Settings>;
  open?: boolean;
  settings: SettingsState;
}

function ScopeSettings({ name, scope, layer = {}, open, settings }: ScopeProps): JSX.Element {
  const resolved = resolveSettings(settings.layers, scope);
  const state = setsAny(layer) ? t('own values') : t('inherited');
  return (
    <details open={open} aria-label={name}>
      <summary>
        {name} <span class="faint">{t('{percent}%, {state}', { percent: resolved.values.triggerPercent, state })}</span>
      </summary>
      <div class="stack">
        <LayerFields
          {...resolved}
          keys={[...KEYS]}
          isOwn={(key) => key in layer}
          save={(input) => settings.update(scope, input)}
        />
      </div>
    </details>
  );
}

/** Triggers per site and per model. A model is listed for as long as it sets a value. */
export function ScopedSettings({ settings }: { settings: SettingsState }): JSX.Element {
  const [sites = []] = useLoaded(siteChoices);
  const [added, setAdded] = useState<string>();
  const { sites: bySite = {}, models = {} } = settings.layers.stored;
  const listed = Object.keys(models).filter((name) => setsAny(models[name]));
  const add = async (typed: string): Promise<void> => {
    const name = typed.trim().replace(/\s+/g, ' ');
    if (!name) return;
    if (!nameParts(name).length || name.length > LONGEST_NAME) {
      throw new Error(t('Enter a model’s name as the site shows it, such as Opus 5.5.'));
    }
    setAdded(Object.keys(models).find((other) => names(name, other) && names(other, name)) ?? name);
  };
  return (
    <div class="stack scopes">
      <p class="faint">{t('An empty box inherits its value. A model’s value comes before its site’s.')}</p>
      {sites
        .filter(({ id, granted }) => granted || setsAny(bySite[id]))
        .map(({ id, name }) => (
          <ScopeSettings key={id} name={name} scope={{ site: id }} layer={bySite[id]} settings={settings} />
        ))}
      {[...new Set([...listed, ...(added ? [added] : [])])].map((model) => (
        <ScopeSettings
          key={`model ${model}`}
          name={model}
          scope={{ model }}
          layer={models[model]}
          open={model === added || undefined}
          settings={settings}
        />
      ))}
      <TextField
        label={t('Add a model')}
        help={t('Type its name and press Enter. “Opus” stands for every Opus.')}
        placeholder="Opus 5.5"
        value=""
        save={add}
      />
    </div>
  );
}
