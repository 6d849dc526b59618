import { expect, test } from 'vitest';
import { hostedProviderAt, parseAddress, parseKey } from '../../../lib/summarizers/address';

test.each([
  'localhost:8080',
  ' http://localhost:8080/ ',
  'HTTP://LocalHost:8080/V1/',
  'localhost：8080/v1',
  '"http://localhost:8080//v1/chat/completions"',
  'http://localhost:8080/v1/models',
  'http://localhost:8080/#/chat/12',
  '\uFEFFhttp://localhost:8080/v1\r\n',
])('%j is one server', (typed) => {
  expect(parseAddress(typed, 'custom')).toBe('http://localhost:8080/v1');
});

test.each([
  ['llm.example.com/openai/v1', 'custom', 'https://llm.example.com/openai/v1'],
  ['192.168.1.20:1234', 'custom', 'http://192.168.1.20:1234/v1'],
  ['0.0.0.0:9931', 'custom', 'http://127.0.0.1:9931/v1'],
  ['studio.local', 'ollama', 'http://studio.local:11434'],
  ['localhost:11434/v1', 'ollama', 'http://localhost:11434'],
  ['http://[::1]:11434/api/chat', 'ollama', 'http://[::1]:11434'],
])('%s for %s', (typed, provider, address) => {
  expect(parseAddress(typed, provider)).toBe(address);
});

test.each(['', '8080', 'ftp://localhost', 'my server', 'http://*', 'http://', 'http://me:secret@localhost'])(
  'refuses %j',
  (typed) => {
    expect(() => parseAddress(typed, 'custom')).toThrow(/address/);
  },
);

test('knows a hosted API by its whole origin', () => {
  expect(hostedProviderAt('https://api.openai.com/v1')).toBe('openai');
  expect(hostedProviderAt('https://api.openai.co/v1')).toBeUndefined();
});

test.each([
  ' sk-ab12\n',
  'sk-ab\r\n12',
  'Bearer sk-ab12',
  '"sk-ab12"',
  'export OPENAI_API_KEY="sk-ab12"',
  '\u200Bsk-ab12\u00A0',
])('takes the key out of %j', (pasted) => expect(parseKey(pasted)).toBe('sk-ab12'));

test('refuses a key that was copied in its masked form', () => {
  expect(() => parseKey('sk-…ab12')).toThrow('Copy it again');
});
