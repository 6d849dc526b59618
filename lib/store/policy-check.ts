import { t } from '../i18n';
import type { Settings } from './settings';
import { parseSetting } from './settings-input';

export interface Policy {
  locked?: Partial<Settings>;
  defaults?: Partial<Settings>;
  /** The id of a summarizer provider, preselected or, with `summarizerLocked`, the only one allowed. */
  summarizer?: string;
  summarizerLocked?: boolean;
  forbidRemoteSummarizers?: boolean;
  /** What was wrong in the policy, for its administrator. */
  faults?: string[];
}

/** Chrome's schema allows one type a value, so 0 stands for "off" in these. */
const OFF_AT_ZERO = ['triggerTokens', 'window', 'expiryDays'];

function checkSettings(name: string, given: unknown, faults: string[]): Partial<Settings> {
  const settings: Partial<Settings> = {};
  if (given === undefined) return settings;
  if (typeof given !== 'object' || given === null) {
    faults.push(`${name}: ${t('This must be an object of settings.')}`);
    return settings;
  }
  for (const [key, value] of Object.entries(given)) {
    try {
      const off = value === 0 && OFF_AT_ZERO.includes(key);
      Object.assign(settings, { [key]: parseSetting(key as keyof Settings, off ? null : value) });
    } catch (error) {
      faults.push(`${name}.${key}: ${(error as Error).message}`);
    }
  }
  return settings;
}

/** A restriction that is present but garbled still restricts. */
function restricts(value: unknown): boolean {
  return value !== undefined && !['false', '0'].includes(String(value).trim().toLowerCase());
}

/** Firefox applies no schema, so a policy may hold anything. A bad value is left out and reported; the rest applies. */
export function checkPolicy(given: Record<string, unknown>): Policy {
  const { locked, defaults, summarizer, summarizerLocked, forbidRemoteSummarizers, ...unknown } = given;
  const faults = Object.keys(unknown).map((key) => t('There is no setting “{key}”.', { key }));
  return {
    locked: checkSettings('locked', locked, faults),
    defaults: checkSettings('defaults', defaults, faults),
    summarizer: summarizer === undefined ? undefined : String(summarizer),
    summarizerLocked: restricts(summarizerLocked),
    forbidRemoteSummarizers: restricts(forbidRemoteSummarizers),
    faults,
  };
}
