import type { JSX } from 'preact';
import { language, t } from '../lib/i18n';
import type { ResolvedSettings, Settings, Source } from '../lib/store/settings';
import type { SettingsInput } from '../lib/store/settings-input';
import { TextField } from './fields';

type LayerKey = 'triggerPercent' | 'triggerTokens' | 'drainPercent' | 'keepRecent' | 'window';

export function sourceText(source: Source): string {
  return {
    policy: t('Locked by your organisation'),
    chat: t('Set for this chat'),
    model: t('Set for this model'),
    site: t('Set for this site'),
    global: t('From your global settings'),
    organisation: t('Your organisation’s default'),
    default: t('Respool’s default'),
  }[source];
}

interface Props extends ResolvedSettings {
  keys: LayerKey[];
  /** Whether this layer sets the value itself. */
  isOwn(key: keyof Settings): boolean;
  save(input: SettingsInput): Promise<unknown>;
}

/** One layer's values: a chat's, a site's or a model's. An empty box inherits, and shows what and from where. */
export function LayerFields({ keys, values, sources, isOwn, save }: Props): JSX.Element {
  const labels: Record<LayerKey, string> = {
    triggerPercent: t('Trigger (% of the room)'),
    triggerTokens: t('Trigger (tokens, or “off”)'),
    drainPercent: t('Drain target (%)'),
    keepRecent: t('Keep recent messages'),
    window: t('Window (tokens)'),
  };
  return (
    <>
      {keys.map((key) => {
        const automatic = key === 'window' && values.window === null;
        const shown = automatic ? t('automatic') : (values[key]?.toLocaleString(language) ?? t('off'));
        const locked = sources[key] === 'policy';
        return (
          <TextField
            key={key}
            label={labels[key]}
            value={locked || (isOwn(key) && !automatic) ? shown : ''}
            placeholder={shown}
            help={automatic && !locked ? t('Follows the site, model and plan') : sourceText(sources[key])}
            disabled={locked}
            save={(typed) => save({ [key]: typed })}
          />
        );
      })}
    </>
  );
}
