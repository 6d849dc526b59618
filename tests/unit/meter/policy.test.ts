import { expect, test } from 'vitest';
import sample from '../../../docs/sample-policy.json';
import { checkPolicy } from '../../../lib/store/policy-check';
import { DEFAULT_SETTINGS, resolveSettings } from '../../../lib/store/settings';
import schema from '../../../public/policy-schema.json';

test('the sample policy is read as written', () => {
  const given = sample['3rdparty'].extensions.EXTENSION_ID;
  expect(checkPolicy(given)).toMatchObject({ ...given, faults: [] });
});

test('every setting in the schema exists, with the type that the schema gives it', () => {
  for (const [key, { type }] of Object.entries(schema.properties.locked.properties)) {
    expect(DEFAULT_SETTINGS).toHaveProperty(key);
    expect(typeof (DEFAULT_SETTINGS[key] ?? 0), key).toBe(type === 'integer' ? 'number' : type);
  }
});

test('a lock beats the chat, and a default yields to the user', () => {
  const policy = checkPolicy({ locked: { triggerPercent: '60%' }, defaults: { triggerTokens: 0, keepRecent: 8 } });
  const { values, sources } = resolveSettings({
    policy,
    stored: { global: { keepRecent: 2 } },
    chat: { triggerPercent: 90 },
  });
  expect(values).toMatchObject({ triggerPercent: 60, triggerTokens: null, keepRecent: 2 });
  expect(sources).toMatchObject({ triggerPercent: 'policy', triggerTokens: 'organisation', keepRecent: 'global' });
});

test('a bad value is named and left out, and the rest applies', () => {
  const policy = checkPolicy({ locked: { triggerPercent: 700, drainPercent: 30, colour: 1 }, defaults: 5, lock: {} });
  expect(policy.locked).toEqual({ drainPercent: 30 });
  expect(policy.faults).toEqual([
    'There is no setting “lock”.',
    'locked.triggerPercent: Enter a number from 10 to 100.',
    'locked.colour: There is no setting “colour”.',
    'defaults: This must be an object of settings.',
  ]);
});

test.each([
  [true, true],
  ['yes', true],
  ['False', false],
  [undefined, false],
])('forbidRemoteSummarizers: %j forbids: %j', (given, forbids) => {
  expect(checkPolicy({ forbidRemoteSummarizers: given }).forbidRemoteSummarizers).toBe(forbids);
});
