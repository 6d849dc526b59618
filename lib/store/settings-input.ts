import { t } from '../i18n';
import { parseAmount } from '../meter/amount';
import type { ResolvedSettings, Settings } from './settings';

/** Values as typed or picked. An empty string takes the value out, so that it is inherited. */
export type SettingsInput = { [Key in keyof Settings]?: string | Settings[Key] };

type Parser<T> = (typed: string) => T;

const between =
  (least: number, most: number): Parser<number> =>
  (typed) => {
    const amount = /^-\s*\d/.test(typed) ? -1 : parseAmount(typed);
    if (amount < least || amount > most) throw new Error(t('Enter a number from {least} to {most}.', { least, most }));
    return amount;
  };

const percent =
  (least: number, most: number): Parser<number> =>
  (typed) =>
    between(least, most)(typed.replace(/\s*[%％]$/, ''));

const orOff =
  (parse: Parser<number>): Parser<number | null> =>
  (typed) =>
    ['null', 'off', 'none', 'never', t('off').toLowerCase()].includes(typed.toLowerCase()) ? null : parse(typed);

const oneOf =
  <const T>(...choices: T[]): Parser<T> =>
  (typed) => {
    const choice = choices.find((value) => String(value) === typed.toLowerCase());
    if (choice === undefined) throw new Error(t('Choose one of: {choices}.', { choices: choices.join(', ') }));
    return choice;
  };

const PARSERS: { [Key in keyof Settings]: Parser<Settings[Key]> } = {
  enabled: oneOf(true, false),
  triggerPercent: percent(10, 100),
  triggerTokens: orOff(between(1000, 10_000_000)),
  drainPercent: percent(5, 95),
  keepRecent: between(0, 100),
  noteSize: oneOf('brief', 'standard', 'full'),
  window: orOff(between(1000, 100_000_000)),
  meterStyle: oneOf('ring', 'pill'),
  previewKb: oneOf(5, 10, 20),
  maxFiles: between(0, 500),
  maxLinks: between(0, 500),
  maxErrors: between(0, 500),
  keepTranscripts: oneOf(true, false),
  expiryDays: orOff(between(1, 36_500)),
};

/** Throws a message for the user when the value does not suit the setting. */
export function parseSetting<Key extends keyof Settings>(key: Key, value: unknown): Settings[Key] {
  if (!Object.hasOwn(PARSERS, key)) throw new Error(t('There is no setting “{key}”.', { key }));
  return PARSERS[key](String(value).trim());
}

/** One layer after the user's input. `current` is what applied at that layer before. Throws on any bad value. */
export function applyInput(
  layer: Partial<Settings>,
  input: SettingsInput,
  current: ResolvedSettings,
): Partial<Settings> {
  const next = { ...layer };
  const changed: Partial<Settings> = {};
  for (const key of Object.keys(input) as (keyof Settings)[]) {
    if (current.sources[key] === 'policy') throw new Error(t('Your organisation has locked this setting.'));
    if (String(input[key]).trim() === '') delete next[key];
    else Object.assign(changed, { [key]: parseSetting(key, input[key]) });
  }
  const { triggerPercent, drainPercent } = { ...current.values, ...changed };
  if (drainPercent >= triggerPercent && changed.drainPercent !== undefined) {
    throw new Error(t('The drain target must be below the trigger, which is {percent}%.', { percent: triggerPercent }));
  }
  return { ...next, ...changed };
}
