import { expect, it } from 'vitest';
import { parseAmount } from '../../../lib/meter/amount';

it.each([
  '200000',
  '200k',
  ' 200 K ',
  '200,000',
  '200.000',
  '200 000',
  '200\u202f000',
  "200'000",
  '0.2M',
  '0,2m',
  '20万',
  '２００ｋ',
  '200k tokens\r\n',
])('reads %j as 200,000', (typed) => expect(parseAmount(typed)).toBe(200_000));

it.each([
  ['1.500k', 'two ways'],
  ['1.5', 'whole number'],
  ['20,00,0', 'not a number'],
  ['1,000.000', 'not a number'],
  ['-5', 'not a number'],
  ['lots', 'not a number'],
  ['', 'not a number'],
])('refuses %j, and says why', (typed, reason) => expect(() => parseAmount(typed)).toThrow(reason));
