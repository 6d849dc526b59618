import { useEffect } from 'preact/hooks';
import { connect } from '../lib/messaging/client';
import type { Layers, Scope } from '../lib/store/settings';
import type { SettingsInput } from '../lib/store/settings-input';
import type { settingsService } from '../lib/store/settings-service';
import { loadLayers, onLayersChange } from '../lib/store/settings-store';
import { useLoaded } from './use-loaded';

const settings = connect<typeof settingsService>('settings');

export interface SettingsState {
  layers: Layers;
  /** Throws a message for the user on a bad value. */
  update(scope: Scope, input: SettingsInput): Promise<void>;
}

/** For our own pages. Reading needs no worker; writing goes through it, so that open tabs hear of the change. */
export function useSettings(): SettingsState | undefined {
  const [layers, reload] = useLoaded(loadLayers);
  useEffect(() => onLayersChange(reload), [reload]);
  const update = async (scope: Scope, input: SettingsInput): Promise<void> => {
    await settings.update({ scope, input });
    await reload();
  };
  return layers && { layers, update };
}
