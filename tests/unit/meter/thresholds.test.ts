import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { noteBudget, thresholdsOf } from '../../../lib/meter/thresholds';
import { DEFAULT_SETTINGS } from '../../../lib/store/settings';

const of = (limits, settings = {}) =>
  thresholdsOf({ hiddenPrompt: 0, ...limits }, { ...DEFAULT_SETTINGS, ...settings });

it('takes percentages of the room, not of the window', () => {
  expect(of({ window: 200_000, hiddenPrompt: 100_000 })).toEqual({
    room: 100_000,
    trigger: 70_000,
    reason: 'percent',
    drain: 50_000,
  });
});

it('triggers at the token count in a large window, and shrinks the drain target with it', () => {
  expect(of({ window: 1_000_000 })).toMatchObject({ trigger: 150_000, reason: 'tokens', drain: 107_143 });
});

it('triggers before the site compacts by itself', () => {
  expect(of({ window: 200_000, compactsAt: 100_000 })).toMatchObject({ trigger: 90_000, reason: 'site-compacts' });
});

it('keeps the buffer and a reserve for the reply at a trigger of 100%', () => {
  const full = { triggerPercent: 100 };
  expect(of({ window: 100_000, maxOutput: 4000 }, full)).toMatchObject({ trigger: 86_000, reason: 'buffer' });
  expect(of({ window: 100_000, maxOutput: 64_000 }, full).trigger).toBe(80_000);
});

it('sizes notes', () => {
  const sizes = (window) => ['brief', 'standard', 'full'].map((size) => noteBudget(size, of({ window })));
  expect(sizes(200_000)).toEqual([3000, 8000, 100_000]);
  expect(sizes(4000)).toEqual([1000, 1000, 2000]);
});

it('keeps note ≤ drain target < trigger < room under any setting', async () => {
  const limits = fc.record({ window: fc.integer({ min: 1000, max: 2e6 }), hiddenPrompt: fc.nat(150_000) });
  const settings = fc.record({
    triggerPercent: fc.integer({ min: 10, max: 100 }),
    drainPercent: fc.integer({ min: 5, max: 95 }),
    triggerTokens: fc.option(fc.integer({ min: 1000, max: 1e7 })),
  });
  const property = fc.property(limits, settings, fc.constantFrom('brief', 'standard', 'full'), (l, s, size) => {
    const thresholds = of(l, s);
    return (
      noteBudget(size, thresholds) <= thresholds.drain &&
      thresholds.drain < thresholds.trigger &&
      thresholds.trigger < thresholds.room
    );
  });
  await fc.assert(property, { seed: 11, numRuns: 2000 });
});
