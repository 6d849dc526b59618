import { expect, test } from 'vitest';
import { names } from '../../../lib/meter/model-names';
import { resolveSettings } from '../../../lib/store/settings';

test.each([
  ['Opus 5.5', 'claude-opus-5-5', true],
  ['  claude OPUS 5,5 ', 'claude Opus 5.5 · High', true],
  ['Opus', 'claude-opus-4-8', true],
  ['Opus 4', 'claude-opus-4-20250514', true],
  ['ChatGPT 6', 'gpt-6-thinking', true],
  ['Qwen3 8B', 'qwen3-8b-q4.gguf', true],
  ['Opus 5', 'claude-opus-5-5', false],
  ['GPT-5', 'claude-opus-5', false],
  ['…', 'claude-opus-5', false],
])('%j names %j: %j', (name, model, expected) => {
  expect(names(name, model)).toBe(expected);
});

test('a model inherits from its line, its site and the global settings, and each value says from where', () => {
  const stored = {
    global: { keepRecent: 6, triggerPercent: 80 },
    sites: { claude: { drainPercent: 30, triggerPercent: 75 } },
    models: { 'Claude Opus 5.5': { triggerPercent: 40 }, opus: { triggerPercent: 60, triggerTokens: null } },
  };
  const { values, sources } = resolveSettings({ stored }, { site: 'claude', model: 'Opus 5.5' });
  expect(values).toMatchObject({ triggerPercent: 40, triggerTokens: null, drainPercent: 30, keepRecent: 6 });
  expect(sources).toMatchObject({
    triggerPercent: 'model',
    drainPercent: 'site',
    keepRecent: 'global',
    window: 'default',
  });
  expect(resolveSettings({ stored }, { site: 'claude', model: 'claude-haiku-4-5' }).values.triggerPercent).toBe(75);
});
