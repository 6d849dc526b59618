import type { JSX } from 'preact';
import { t } from '../../lib/i18n';
import { resolveSettings } from '../../lib/store/settings';
import { SelectField, TextField } from '../fields';
import type { SettingsState } from '../use-settings';

export function NoteSettings({ settings }: { settings: SettingsState }): JSX.Element {
  const { values } = resolveSettings(settings.layers);
  const caps = [
    ['maxFiles', t('Most files listed')],
    ['maxLinks', t('Most links listed')],
    ['maxErrors', t('Most errors listed')],
  ] as const;
  return (
    <>
      <SelectField<string>
        label={t('Largest preview')}
        help={t('Long pastes, logs and tool output go into a note as previews. The whole stays in the library.')}
        value={String(values.previewKb)}
        choices={{ 5: '5 KB', 10: '10 KB', 20: '20 KB' }}
        save={(previewKb) => settings.update({}, { previewKb })}
      />
      {caps.map(([key, label]) => (
        <TextField
          key={key}
          label={label}
          value={String(values[key])}
          save={(typed) => settings.update({}, { [key]: typed })}
        />
      ))}
    </>
  );
}
