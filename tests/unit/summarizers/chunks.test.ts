import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countTokens } from '../../../lib/meter/tokens';
import { takeChunk } from '../../../lib/summarizers/chunks';

test('chunks hold every character once, in order, and never exceed their room', async () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'word ', '\n', '. ', '中', '🧵'),
    minLength: 1,
    maxLength: 900,
    size: 'max',
  });
  const passages = fc.array(fc.record({ from: fc.constantFrom('user', 'assistant'), text }), { minLength: 1 });
  await fc.assert(
    fc.property(
      passages,
      fc.integer({ min: 128, max: 900 }),
      fc.constantFrom((text) => Buffer.byteLength(text), countTokens),
      (all, room, size) => {
        let read = '';
        for (let cursor = { index: 0, offset: 0 }; cursor.index < all.length; ) {
          const chunk = takeChunk(all, cursor, room, size);
          expect(chunk.text.isWellFormed() && chunk.text !== '').toBe(true);
          expect(size(chunk.text)).toBeLessThanOrEqual(room);
          read += chunk.text.replace(/<chat-turn from="\w+">\n|\n<\/chat-turn>\n/g, '');
          cursor = chunk.next;
        }
        expect(read).toBe(all.map(({ text }) => text).join(''));
      },
    ),
    { seed: 4, numRuns: 60 },
  );
});
