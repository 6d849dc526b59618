import { defineService } from '../messaging/service';
import type { Scope } from './settings';
import type { SettingsInput } from './settings-input';
import { loadLayers, updateSettings } from './settings-store';

export const settingsService = defineService('settings', 'extension', {
  layers: () => loadLayers(),
  update: ({ scope, input }: { scope: Scope; input: SettingsInput }) => updateSettings(scope, input),
});
