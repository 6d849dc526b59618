import { defineService } from '../messaging/service';
import type { Scope } from './settings';
import type { SettingsInput } from './settings-input';
import { updateSettings } from './settings-store';

export const settingsService = defineService('settings', 'extension', {
  update: ({ scope, input }: { scope: Scope; input: SettingsInput }) => updateSettings(scope, input),
});
