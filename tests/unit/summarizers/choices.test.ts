import { expect, test } from 'vitest';
import { isAllowed, parseChoices } from '../../../lib/summarizers/setup/choices';

test.each([
  [' $2.50 ', 2.5],
  ['2,5', 2.5],
  ['.5 USD', 0.5],
  ['０', 0],
])('a cap typed as %j', (capDollars, value) => expect(parseChoices({ capDollars })).toEqual({ capDollars: value }));

test.each(['', '-1', 'two', '1,000'])('refuses a cap typed as %j', (capDollars) => {
  expect(() => parseChoices({ capDollars })).toThrow('such as 2 or 0.50');
});

test.each([
  [{ forbidRemoteSummarizers: true }, 'openai', 'https://api.openai.com/v1', false],
  [{ forbidRemoteSummarizers: true }, 'ollama', 'http://192.168.1.9:11434', false],
  [{ forbidRemoteSummarizers: true }, 'custom', 'http://127.0.0.1.example.com/v1', false],
  [{ forbidRemoteSummarizers: true }, 'ollama', 'http://localhost:11434', true],
  [{ forbidRemoteSummarizers: true }, 'built-in', '', true],
  [{ summarizer: ' Ollama', summarizerLocked: true }, 'ollama', 'http://localhost:11434', true],
  [{ summarizer: 'on-device', summarizerLocked: true }, 'ollama', 'http://localhost:11434', false],
  [{ summarizer: 'ollama' }, 'openai', 'https://api.openai.com/v1', true],
])('under %j, %s at %s is allowed: %s', (policy, provider, address, allowed) => {
  expect(isAllowed({ provider, address }, policy)).toBe(allowed);
});
