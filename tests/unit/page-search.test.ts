import { expect, test } from 'vitest';
import { selectorsIn } from '../../lib/page/search';

test.each([
  [['main']],
  [['.a', ' [data-role=user] > p']],
  [['form :is(.a,.b:not(.c,.d))', 'p']],
  [['[title="one, two)"]', String.raw`[alt='it\'s, ]']`, 'p']],
  [[String.raw`.w-\[a\,b\]`, String.raw`.open\(`, 'p']],
])('a list is cut only between its selectors: %j', (selectors) => {
  expect(selectorsIn(selectors.join())).toEqual(selectors);
});
