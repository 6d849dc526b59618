import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { rememberTurns } from '../../../lib/page/transcript';

/** Capitals are questions. */
const turns = (letters) =>
  [...letters].map((text) => ({ role: /[A-Z]/.test(text) ? 'user' : 'assistant', text, ids: [] }));
const remember = (seen, shown, atEnd) => {
  const { turns: result, joined } = rememberTurns(turns(seen), turns(shown), atEnd);
  return [result.map(({ text }) => text).join(''), joined];
};

test.each([
  ['scrolling up', 'CcDd', 'BbCc', false, 'BbCcDd', true],
  ['a new turn', 'AaBb', 'BbCc', true, 'AaBbCc', true],
  ['a new turn while scrolled up a little', 'AaBb', 'BxCc', false, 'AaBxCc', true],
  ['an edit', 'AaBbCc', 'AaXx', true, 'AaXx', true],
  ['a deletion', 'AaBbCc', 'AaBb', true, 'AaBb', true],
  ['a jump to the top keeps the end', 'YyZz', 'AaBbCc', false, 'YyZz', true],
  ['a jump that meets the same question by chance', 'GxYyZz', 'AaGgBb', false, 'GxYyZz', true],
  ['another chat that opens with a question of this one', 'AaGbCc', 'GxYy', true, 'GxYy', false],
  ['a first answer regenerated', 'AaBb', 'Ax', true, 'Ax', true],
  ['another chat at the same address', 'AaBbCc', 'Xx', true, 'Xx', false],
])('%s', (_, seen, shown, atEnd, expected, joined) => {
  expect(remember(seen, shown, atEnd)).toEqual([expected, joined]);
});

test('however the user scrolls, what is remembered is an unbroken end of the chat', async () => {
  const chat = 'AaBbCcDdEeFfGgHhIiJj';
  const last = chat.length - 4;
  const scrolls = fc.array(fc.integer({ min: 0, max: last }), { maxLength: 30 });
  const endsTheChat = (starts) =>
    chat.endsWith(
      [last, ...starts].reduce((seen, start) => remember(seen, chat.slice(start, start + 4), start === last)[0], ''),
    );
  await fc.assert(fc.property(scrolls, endsTheChat), { seed: 8 });
});
