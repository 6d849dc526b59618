import { expect, test } from 'vitest';
import { findLines, lineStarts, parseLineQuery } from '../../../lib/library/find-lines';

const ask = (text, query) =>
  findLines(text, lineStarts(text), typeof query === 'string' ? parseLineQuery(query) : query);
const shown = ({ lines }) => lines.map(({ number, text }) => `${number} ${text}`);
const LOG = 'boot\r\nERROR 404 (a)\r\n\r\nok\rerror 500\n';

test.each([
  ['lines 2-3', ['2 ERROR 404 (a)', '3 ']],
  [' Lines 5 to 4 ', ['4 ok', '5 error 500']],
  ['L4–L900', ['4 ok', '5 error 500']],
  ['line 1', ['1 boot']],
  ['lines 1,000-1,200', []],
  ['offset 26', ['5 error 500']],
  ['404', ['2 ERROR 404 (a)']],
  ['(a)', ['2 ERROR 404 (a)']],
  ['/^error \\d+$/', ['5 error 500']],
  ['Error', ['2 ERROR 404 (a)', '5 error 500']],
])('%s', (query, lines) => {
  expect(shown(ask(LOG, query))).toEqual(lines);
});

test('a broken pattern is refused', () => {
  expect(() => ask(LOG, '/(a/')).toThrow(SyntaxError);
});

test('following the pages gives every match once, even within one huge line', () => {
  for (const separator of ['\n', ' ']) {
    const text = Array.from({ length: 3000 }, (_, at) => `${'x'.repeat(at % 90)} hit`).join(separator);
    const offsets = [];
    for (let query = { type: 'text', text: 'hit' }; query; ) {
      const { lines, next } = ask(text, query);
      offsets.push(...lines.flatMap(({ offset, marks }) => marks.map(([start]) => offset + start)));
      query = next;
    }
    expect(offsets).toEqual([...text.matchAll(/hit/g)].map(({ index }) => index));
  }
});

test('reading by offset gives the whole of a huge line, and splits no character', () => {
  const text = `a${'😀'.repeat(40_000)}`;
  const rows = [];
  for (let query = { type: 'offset', offset: 0 }; query; query = ask(text, query).next)
    rows.push(...ask(text, query).lines);
  expect(rows.map((row) => row.text).join('')).toBe(text);
  expect(rows.every((row) => row.text.isWellFormed() && row.number === 1)).toBe(true);
});
