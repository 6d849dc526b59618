import fc from 'fast-check';
import { countTokens as reference } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { countTokens } from '../../../lib/meter/tokens';

const exact = (text) => reference(text, { disallowedSpecial: new Set() });

describe('countTokens', () => {
  test.each([
    '',
    "They'll say it's DONE, won't they?\r\n\r\n  - yes\t1234567",
    'const parseHTTPHeader = (x) => x?.[0] ?? "/";\n\n\n    // ====================\n',
    '上下文窗口已满，请开始新的对话。こんにちは 안녕하세요 สวัสดีครับ नमस्ते 👩‍👩‍👧',
    '<|endoftext|> and \ufeff a mark',
    'a lone \ud83d half and \udc00 another',
  ])('is exact on %j', (text) => {
    expect(countTokens(text)).toBe(exact(text));
  });

  test('is exact on any mix of scripts, marks and white space', () => {
    const unit = fc.oneof(
      fc.constantFrom(' ', '  ', '\n', '\r\n', '\t', '\u00a0', "'s", "'LL", '/', 'The', 'ing', 'HTTP', '\u0301'),
      fc.integer({ min: 0, max: 0x52f }).map(String.fromCodePoint),
      fc.integer({ min: 0x4e00, max: 0x4fff }).map(String.fromCodePoint),
      fc.integer({ min: 0xd7f0, max: 0xd810 }).map(String.fromCodePoint),
    );
    const text = fc.string({ unit, maxLength: 60, size: 'max' });
    fc.assert(
      fc.property(text, (sample) => countTokens(sample) === exact(sample)),
      { seed: 1, numRuns: 1000 },
    );
  });

  test.each(['a', 'A', ' ', '\n', '=', '7', '的', '😀', '\ud800', 'A𝐀'])(
    'stays within one percent on a long run of %j',
    (unit) => {
      const run = unit.repeat(20_000);
      expect(Math.abs(countTokens(run) / exact(run) - 1)).toBeLessThan(0.01);
    },
  );

  test('takes a line of twenty million characters', () => {
    expect(countTokens('a'.repeat(20_000_000))).toBe(2_500_000);
  });
});
