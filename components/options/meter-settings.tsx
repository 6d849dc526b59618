import type { JSX } from 'preact';
import { t } from '../../lib/i18n';
import { resolveSettings } from '../../lib/store/settings';
import { Card } from '../card';
import { SelectField } from '../fields';
import { ThresholdSettings } from '../threshold-settings';
import type { SettingsState } from '../use-settings';
import { ScopedSettings } from './scoped-settings';
import './meter-settings.css';

export function MeterSettings({ settings }: { settings: SettingsState }): JSX.Element {
  const faults = settings.layers.policy?.faults ?? [];
  return (
    <>
      {faults.length > 0 && (
        <Card title={t('Your organisation’s policy')}>
          <p>{t('These entries are ignored. Please tell your administrator.')}</p>
          {faults.map((fault) => (
            <p key={fault} class="error">
              {fault}
            </p>
          ))}
        </Card>
      )}
      <Card title={t('Thresholds')}>
        <ThresholdSettings settings={settings} />
        <SelectField
          label={t('Meter')}
          help={t('The ring shows how full the chat is. The pill shows how near the next summary is.')}
          choices={{ ring: t('Ring'), pill: t('Pill') }}
          value={resolveSettings(settings.layers).values.meterStyle}
          save={(meterStyle) => settings.update({}, { meterStyle })}
        />
      </Card>
      <Card title={t('Thresholds per site and model')}>
        <ScopedSettings settings={settings} />
      </Card>
    </>
  );
}
