import { expect, test } from 'vitest';
import { CHAT, loadBackground, lookupOf, partsOf, readAll, said, serve } from '../sites/support';

const PROPS = { default_generation_settings: { n_ctx: 8192 } };

test.each([
  ['llamacpp', '/', { chatId: undefined }, '/#/'],
  ['llamacpp', '/llama/?new_chat=true#/chat/ab1', { chatId: 'ab1' }, '/llama/#/'],
  ['llamacpp', '/#/settings', undefined, '/#/'],
  ['openwebui', `/c/${CHAT}`, { chatId: CHAT, provisional: false, temporary: false }, '/'],
  ['openwebui', '/c/local', { chatId: 'local', provisional: true, temporary: true }, '/'],
  ['openwebui', '/auth', undefined, '/'],
  ['librechat', `/chat/c/${CHAT}`, { chatId: CHAT }, '/chat/c/new'],
  ['librechat', '/c/new', { chatId: undefined }, '/c/new'],
  ['librechat', '/', undefined, '/c/new'],
])('%s at %s', async (app, path, place, fresh) => {
  const url = new URL(`http://chat.test${path}`);
  expect((await import(`../../../lib/sites/${app}/page.ts`)).default.locate(url)).toEqual(place);
  expect((await loadBackground(app)).freshUrl(url, {})).toBe(url.origin + fresh);
});

test('llama.cpp gives the chosen branch, its files, and counts that include the cache', async () => {
  const messages = [
    { id: 'r', type: 'root', role: 'system', content: '', parent: null },
    {
      id: 'u',
      role: 'user',
      content: 'Read this',
      parent: 'r',
      extra: [{ type: 'TEXT', name: 'a.txt', content: 'rows' }],
    },
    {
      id: 'a',
      role: 'assistant',
      content: 'First',
      parent: 'u',
      timings: { cache_n: 90, prompt_n: 10, predicted_n: 5 },
    },
    { id: 'b', role: 'assistant', content: 'Second', parent: 'u' },
  ];
  const site = await loadBackground('llamacpp');
  const chat = await readAll(site, serve([{ conversation: { name: 'Rows', currNode: 'a' }, messages }, PROPS]));
  expect(said(chat)).toEqual(['Read this', 'First']);
  expect(partsOf(chat, 'file')).toEqual([{ type: 'file', name: 'a.txt', text: 'rows' }]);
  expect(chat.messages.at(-1).usage).toEqual({ total: 105, prompt: 100, cached: 90 });
  expect(await site.limits(chat, lookupOf())).toMatchObject({ window: 8192, source: 'site', hiddenPrompt: 0 });
});

test('llama.cpp’s window comes from the model list when its properties are refused, and is else a guess', async () => {
  const { limits } = await loadBackground('llamacpp');
  expect(await limits({}, lookupOf({ '/v1/models': { data: [{ meta: { n_ctx: 2048 } }] } }))).toMatchObject({
    window: 2048,
  });
  expect(await limits({}, lookupOf())).toMatchObject({ source: 'guess' });
});

test('SillyTavern’s hidden messages keep their place and count for nothing', async () => {
  const rows = [
    { chat_metadata: {} },
    { mes: 'Hello' },
    { mes: 'Secret', is_user: true, is_system: true },
    { mes: 'Hi', is_user: true },
  ];
  const context = serve([rows, { sendsMessages: true, window: '16384', maxOutput: '300' }]);
  const site = await loadBackground('sillytavern');
  const chat = await readAll(site, context, 'Ann.png/Ann - 2026');
  expect(JSON.parse(context.requests[0].body)).toEqual({ avatar_url: 'Ann.png', file_name: 'Ann - 2026' });
  expect([said(chat), chat.messages.at(-1).id]).toEqual([['Hello', 'Hi'], '2']);
  expect(await site.limits(chat, lookupOf())).toMatchObject({ window: 16_384, maxOutput: 300, whenFull: 'forgets' });
});

test('Open WebUI’s reasoning is set apart, and a count of a truncated prompt is dropped', async () => {
  const messages = {
    u: { role: 'user', content: 'Why?' },
    a: {
      role: 'assistant',
      parentId: 'u',
      content: '<details type="reasoning">Hm</details>\nBecause.',
      usage: { prompt_tokens: 9, completion_tokens: 3 },
    },
    v: { role: 'user', parentId: 'a', content: 'word '.repeat(20_000) },
    b: { role: 'assistant', parentId: 'v', content: 'Yes.', usage: { prompt_eval_count: 4096, eval_count: 2 } },
  };
  const chat = await readAll(
    await loadBackground('openwebui'),
    serve([{ chat: { history: { currentId: 'b', messages } } }]),
  );
  expect(said(chat)[1]).toBe('Because.');
  expect(chat.messages.map(({ usage }) => usage?.total)).toEqual([undefined, 12, undefined, undefined]);
});

test.each(['llamacpp', 'sillytavern', 'openwebui'])('%s never takes another body for an empty chat', async (app) => {
  await expect(readAll(await loadBackground(app), serve(['<html>']))).rejects.toMatchObject({ fault: 'unreadable' });
});
