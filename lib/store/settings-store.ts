import { browser } from 'wxt/browser';
import { emitter } from '../messaging/emitter';
import { LAST_POLICY_KEY, readPolicy } from './policy';
import { type Layers, resolveSettings, type Scope, SETTINGS_KEY, type StoredSettings } from './settings';
import { applyInput, type SettingsInput } from './settings-input';

export const settingsChanged = emitter();

export async function loadLayers(): Promise<Layers> {
  const [local, policy] = await Promise.all([browser.storage.local.get(SETTINGS_KEY), readPolicy()]);
  return { stored: (local[SETTINGS_KEY] ?? {}) as StoredSettings, policy };
}

/** Calls `listener` when another page changes the settings, or a policy arrives. Returns a function that stops it. */
export function onLayersChange(listener: () => void): () => void {
  const check = (changes: object): void => {
    if (SETTINGS_KEY in changes || LAST_POLICY_KEY in changes) listener();
  };
  browser.storage.local.onChanged.addListener(check);
  return () => browser.storage.local.onChanged.removeListener(check);
}

/** Changes the layer of a model, else of a site, else the global one. A bad value throws and changes nothing. */
export async function updateSettings(scope: Scope, input: SettingsInput): Promise<void> {
  await navigator.locks.request(SETTINGS_KEY, async () => {
    const layers = await loadLayers();
    const { stored } = layers;
    const apply = (layer = {}): StoredSettings['global'] => applyInput(layer, input, resolveSettings(layers, scope));
    const { site, model } = scope;
    const change = model
      ? { models: { ...stored.models, [model]: apply(stored.models?.[model]) } }
      : site
        ? { sites: { ...stored.sites, [site]: apply(stored.sites?.[site]) } }
        : { global: apply(stored.global) };
    await browser.storage.local.set({ [SETTINGS_KEY]: { ...stored, ...change } });
  });
  settingsChanged.emit();
}
