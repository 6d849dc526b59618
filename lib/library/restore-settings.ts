import { type Layers, resolveSettings, type Scope, type Settings, type StoredSettings } from '../store/settings';

/** The backup's settings that this device has not set. One that would make transcripts expire sooner is left out. */
export function settingsToRestore(saved: StoredSettings, layers: Layers): { scope: Scope; input: Partial<Settings> }[] {
  const { global, sites = {}, models = {} } = layers.stored;
  const pairs: [Scope, Partial<Settings> | undefined, Partial<Settings> | undefined][] = [[{}, saved.global, global]];
  for (const [site, layer] of Object.entries(saved.sites ?? {})) pairs.push([{ site }, layer, sites[site]]);
  for (const [model, layer] of Object.entries(saved.models ?? {})) pairs.push([{ model }, layer, models[model]]);
  return pairs.flatMap(([scope, layer = {}, own = {}]) => {
    const { values, sources } = resolveSettings(layers, scope);
    const sooner = (layer.expiryDays ?? Number.POSITIVE_INFINITY) < (values.expiryDays ?? Number.POSITIVE_INFINITY);
    const taken = (Object.keys(layer) as (keyof Settings)[]).filter(
      (key) => key in values && !(key in own) && sources[key] !== 'policy' && !(key === 'expiryDays' && sooner),
    );
    return taken.length ? [{ scope, input: Object.fromEntries(taken.map((key) => [key, layer[key]])) }] : [];
  });
}
