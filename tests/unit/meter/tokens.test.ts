import { statSync } from 'node:fs';
import * as fc from 'fast-check';
import { countTokens as reference } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { countTokens, estimateTokens } from '../../../lib/meter/tokens';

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

  test('is exact on any mix of scripts, marks and white space', async () => {
    const unit = fc.oneof(
      fc.constantFrom(' ', '  ', '\n', '\r\n', '\t', '\u00a0', "'s", "'LL", '/', 'The', 'ing', 'HTTP', '\u0301'),
      fc.integer({ min: 0, max: 0x52f }).map(String.fromCodePoint),
      fc.integer({ min: 0x4e00, max: 0x4fff }).map(String.fromCodePoint),
      fc.integer({ min: 0xd7f0, max: 0xd810 }).map(String.fromCodePoint),
    );
    const text = fc.string({ unit, maxLength: 60, size: 'max' });
    await fc.assert(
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

describe('estimateTokens', () => {
  const families = ['claude-old', 'claude-new', 'gemini', 'qwen', 'deepseek', 'other'] as const;
  const ratio = (text, family) => estimateTokens(text, family) / countTokens(text);
  const english =
    'The garden needs water twice a week in summer, and the tomatoes should be staked before they flower. ' +
    'If the leaves turn yellow, check the drainage first and only then consider adding fertilizer.';
  const hindi = 'गर्मियों में बगीचे को हफ़्ते में दो बार पानी चाहिए, और फूल आने से पहले टमाटर के पौधों को सहारा देना चाहिए।';

  test('follows the family and the language, not one factor', () => {
    expect(ratio(english, 'o200k')).toBe(1);
    expect(ratio(english, 'claude-old')).toBeLessThan(1.2);
    expect(ratio(english, 'claude-new')).toBeGreaterThan(1.3);
    expect(ratio(hindi, 'claude-old')).toBeGreaterThan(2);
    expect(ratio(hindi, 'gemini')).toBeLessThan(1);
  });

  test('gives Claude the same count however accents are encoded', () => {
    const text = 'Việc tưới cây được làm hai lần mỗi tuần, même en été.';
    expect(estimateTokens(text.normalize('NFD'), 'claude-new')).toBe(estimateTokens(text, 'claude-new'));
  });

  test.each(families)('%s: gives a whole number within bounds for any text', async (family) => {
    expect(estimateTokens('', family)).toBe(0);
    const sane = (text) => {
      const tokens = estimateTokens(text, family);
      return Number.isInteger(tokens) && tokens >= 1 && tokens <= 12 * text.length;
    };
    await fc.assert(fc.property(fc.string({ unit: 'binary', minLength: 1 }), sane), { seed: 1 });
    for (const unit of [' ', 'a', '=', '的', '\ud800']) expect(sane(unit.repeat(100_000))).toBe(true);
  });

  test('keeps its weights under 100 KB', () => {
    const size = (name) => statSync(new URL(`../../../lib/meter/weights/${name}.json`, import.meta.url)).size;
    expect(size('fits') + size('guides')).toBeLessThan(100_000);
  });
});
