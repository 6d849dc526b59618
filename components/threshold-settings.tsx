import type { JSX } from 'preact';
import type { Meter } from '../lib/chat/protocol';
import { language, t } from '../lib/i18n';
import { formatTokens } from '../lib/meter/format';
import { noteBudget } from '../lib/meter/thresholds';
import { triggerText } from '../lib/meter/wording';
import { resolveSettings, type Settings } from '../lib/store/settings';
import { SelectField, TextField } from './fields';
import { sourceText } from './layer-fields';
import { useAction } from './use-action';
import type { SettingsState } from './use-settings';

const PRESETS = [
  [70, 50],
  [80, 60],
  [60, 40],
] as const;

function noteSizeText({ thresholds, settings }: Meter): string {
  const budget = noteBudget(settings.noteSize, thresholds);
  const values = { tokens: formatTokens(budget) };
  return budget === thresholds.drain
    ? t('In this tab: up to {tokens} tokens, the drain target.', values)
    : t('In this tab: up to {tokens} tokens.', values);
}

/** The global thresholds. With a meter, it also says what they come to in that tab. */
export function ThresholdSettings({ settings, meter }: { settings: SettingsState; meter?: Meter }): JSX.Element {
  const { values, sources } = resolveSettings(settings.layers);
  const field = (
    key: keyof Settings,
  ): { value: string; help?: string; disabled: boolean; save(typed: string): Promise<void> } => ({
    value: values[key]?.toLocaleString(language) ?? t('off'),
    disabled: sources[key] === 'policy',
    ...(['policy', 'organisation'].includes(sources[key]) && { help: sourceText(sources[key]) }),
    save: (typed) => settings.update({}, { [key]: typed }),
  });
  const preset = useAction((triggerPercent: number, drainPercent: number) =>
    settings.update({}, { triggerPercent, drainPercent }),
  );
  return (
    <div class="stack">
      <div class="row spread">
        <span>{t('Presets')}</span>
        <div class="row">
          {PRESETS.map(([trigger, drain]) => (
            <button
              key={trigger}
              type="button"
              class="button"
              title={t('Trigger at {trigger}%, drain target {drain}%', { trigger, drain })}
              disabled={[sources.triggerPercent, sources.drainPercent].includes('policy')}
              aria-pressed={values.triggerPercent === trigger && values.drainPercent === drain}
              onClick={() => preset.run(trigger, drain)}
            >
              {trigger}/{drain}
            </button>
          ))}
        </div>
      </div>
      {preset.error && <p class="error">{preset.error}</p>}
      <TextField label={t('Trigger (% of the room)')} {...field('triggerPercent')} />
      <TextField
        label={t('Trigger (tokens, or “off”)')}
        help={meter ? t('In this tab: {limit}.', { limit: triggerText(meter) }) : t('Whichever comes first applies.')}
        {...field('triggerTokens')}
      />
      <TextField
        label={t('Drain target (%)')}
        help={
          values.drainPercent < values.triggerPercent
            ? t('The most that a fresh chat may start at.')
            : t('It shrinks to stay below the trigger.')
        }
        {...field('drainPercent')}
      />
      <TextField label={t('Keep recent messages')} {...field('keepRecent')} />
      <SelectField
        label={t('Note size')}
        choices={{ brief: t('Brief'), standard: t('Standard'), full: t('Full') }}
        help={meter && noteSizeText(meter)}
        {...field('noteSize')}
        value={values.noteSize}
      />
    </div>
  );
}
