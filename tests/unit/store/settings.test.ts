import { expect, it } from 'vitest';
import { resolveSettings } from '../../../lib/store/settings';
import { applyInput } from '../../../lib/store/settings-input';

const defaults = resolveSettings({ stored: {} });

it('resolves policy, then chat, then model, then site, then global', () => {
  const stored = {
    global: { triggerPercent: 60, keepRecent: 1, drainPercent: 10, maxFiles: 1, maxLinks: 1 },
    sites: { claude: { triggerPercent: 61, keepRecent: 2, drainPercent: 20, maxFiles: 2 } },
    models: { opus: { triggerPercent: 62, keepRecent: 3, drainPercent: 30 } },
  };
  const layers = { stored, chat: { triggerPercent: 63, keepRecent: 5 }, policy: { locked: { triggerPercent: 64 } } };
  const { values, sources } = resolveSettings(layers, { site: 'claude', model: 'opus' });
  expect(values).toMatchObject({ triggerPercent: 64, keepRecent: 5, drainPercent: 30, maxFiles: 2, maxLinks: 1 });
  expect(sources).toMatchObject({
    triggerPercent: 'policy',
    keepRecent: 'chat',
    drainPercent: 'model',
    maxFiles: 'site',
    maxLinks: 'global',
    noteSize: 'default',
  });
});

it('takes values as people type them', () => {
  const input = { triggerPercent: ' 80 %', triggerTokens: 'OFF', window: '1M', noteSize: 'Brief' };
  expect(applyInput({}, input, defaults)).toEqual({
    triggerPercent: 80,
    triggerTokens: null,
    window: 1e6,
    noteSize: 'brief',
  });
});

it('inherits again when a value is emptied', () => {
  expect(applyInput({ keepRecent: 9, window: 5000 }, { keepRecent: ' ' }, defaults)).toEqual({ window: 5000 });
});

it.each([
  [{ triggerPercent: '5' }, 'from 10 to 100'],
  [{ keepRecent: '-1' }, 'from 0 to 100'],
  [{ drainPercent: '70' }, 'below the trigger'],
  [{ toString: '1' }, 'no setting'],
])('refuses %j', (input, reason) => expect(() => applyInput({}, input, defaults)).toThrow(reason));
