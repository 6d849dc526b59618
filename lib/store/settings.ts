/** What can be set, and how the layers combine. It is pure, so the page may import it. */

import { nameParts, names } from '../meter/model-names';
import { DEFAULT_CAPS } from '../note/request';

export type NoteSize = 'brief' | 'standard' | 'full';

export interface Settings {
  enabled: boolean;
  triggerPercent: number;
  /** Null is off. */
  triggerTokens: number | null;
  drainPercent: number;
  keepRecent: number;
  noteSize: NoteSize;
  /** Null takes the window from the site. */
  window: number | null;
  meterStyle: 'ring' | 'pill';
  previewKb: 5 | 10 | 20;
  maxFiles: number;
  maxLinks: number;
  maxErrors: number;
  keepTranscripts: boolean;
  /** Null keeps transcripts for ever. */
  expiryDays: number | null;
}

export const DEFAULT_SETTINGS: Settings = {
  enabled: true,
  triggerPercent: 70,
  triggerTokens: 150_000,
  drainPercent: 50,
  keepRecent: 4,
  noteSize: 'standard',
  window: null,
  meterStyle: 'ring',
  previewKb: 10,
  maxFiles: DEFAULT_CAPS.files,
  maxLinks: DEFAULT_CAPS.links,
  maxErrors: DEFAULT_CAPS.errors,
  keepTranscripts: true,
  expiryDays: 90,
};

export const SETTINGS_KEY = 'settings';

/** The value under `SETTINGS_KEY` in `storage.local`. Each layer holds only what the user set. */
export interface StoredSettings {
  global?: Partial<Settings>;
  sites?: Record<string, Partial<Settings>>;
  models?: Record<string, Partial<Settings>>;
}

export interface Scope {
  site?: string;
  model?: string;
}

export type Source = 'policy' | 'chat' | 'model' | 'site' | 'global' | 'organisation' | 'default';

export interface Layers {
  stored: StoredSettings;
  /** An organisation's values: `locked` beats the user's, `defaults` only stand in for ours. */
  policy?: { locked?: Partial<Settings>; defaults?: Partial<Settings>; faults?: string[] };
  chat?: Partial<Settings>;
}

export interface ResolvedSettings {
  values: Settings;
  sources: Record<keyof Settings, Source>;
}

/** Every entry that names the model applies, and "Opus 5.5" comes before "Opus". */
function modelLayer({ models = {} }: StoredSettings, model: string): Partial<Settings> {
  const entries = Object.entries(models).filter(([name]) => names(name, model));
  entries.sort(([one], [other]) => nameParts(one).length - nameParts(other).length);
  return Object.assign({}, ...entries.map(([, layer]) => layer));
}

export function resolveSettings({ stored, policy, chat }: Layers, { site, model }: Scope = {}): ResolvedSettings {
  const weakestFirst: [Source, Partial<Settings> | undefined][] = [
    ['default', DEFAULT_SETTINGS],
    ['organisation', policy?.defaults],
    ['global', stored.global],
    ['site', site ? stored.sites?.[site] : undefined],
    ['model', model ? modelLayer(stored, `${site ?? ''} ${model}`) : undefined],
    ['chat', chat],
    ['policy', policy?.locked],
  ];
  const values = { ...DEFAULT_SETTINGS };
  const sources = {} as ResolvedSettings['sources'];
  for (const [source, layer = {}] of weakestFirst) {
    Object.assign(values, layer);
    for (const key of Object.keys(layer)) sources[key as keyof Settings] = source;
  }
  return { values, sources };
}
