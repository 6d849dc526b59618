import { expect, test } from 'vitest';
import gemini from '../../../lib/sites/gemini/background';
import { parseHistory } from '../../../lib/sites/gemini/parse';
import { EXCHANGES, geminiBody, geminiTurn, onTheWire, slots } from './samples';
import { CHAT, readAll, said, serve } from './support';

const parse = (turn) => parseHistory(geminiBody([[turn]]), CHAT)[0];

test('requests keep the account, ask for 20 turns or more, and pass the cursor', async () => {
  const context = serve(onTheWire('gemini', EXCHANGES.gemini), {
    url: 'https://gemini.google.com/u/2/app/abcdef123456',
  });
  await readAll(gemini, context);
  const args = context.requests.map(({ body }) =>
    JSON.parse(JSON.parse(new URLSearchParams(body).get('f.req'))[0][0][1]).slice(0, 3),
  );
  expect(args).toEqual([
    [`c_${CHAT}`, 20, null],
    [`c_${CHAT}`, 200, 'tC1'],
  ]);
  expect(context.requests[0].path).toMatch(/^\/u\/2\/_\/BardChatUi\//);
});

test('only the chosen draft is read, once', () => {
  const chat = parse(geminiTurn('a', 'Q', 'chosen', { drafts: [['rc_x', ['other']], null] }));
  expect(chat.messages[1].parts).toEqual([
    { type: 'thinking', text: 'pondering' },
    { type: 'text', text: 'chosen' },
  ]);
  expect([chat.model, chat.messages.map(({ id }) => id)]).toEqual(['3.1 Pro', ['a', 'r_a']]);
});

test('a file alone is a turn, and a stopped reply is unfinished', () => {
  const chat = parse(
    geminiTurn('a', '', 'A', { files: [[slots({ 2: 'plan.pdf', 11: 'application/pdf' })]], state: 1 }),
  );
  expect(chat.messages).toMatchObject([{ parts: [{ type: 'file', name: 'plan.pdf' }] }, { unfinished: true }]);
});

test('placeholders leave the text, and what they stand for is flagged', () => {
  const chat = parse(geminiTurn('a', 'Q', 'Done[cite: 1, 2].http://googleusercontent.com/immersive_entry_chip/0'));
  expect(said(chat)[1]).toBe('Done.');
  expect(chat.messages[1].parts.at(-1)).toEqual({ type: 'unknown', kind: 'immersive_entry_chip' });
});

test('a payload of metadata alone is a failed read', () => {
  expect(() => parseHistory(geminiBody([null, null]), CHAT)).toThrow('unreadable');
});
