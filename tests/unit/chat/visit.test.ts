import { expect, it, onTestFinished, vi } from 'vitest';
import { Visit } from '../../../lib/page/visit';

const continues = (previous, place) => new Visit(place, previous).id === previous.id;

it('a new chat keeps its visit when it gains an id', () => {
  expect(continues(new Visit({}), { chatId: 'c' })).toBe(true);
  expect(continues(new Visit({ temporary: true }), { chatId: 'c', temporary: true })).toBe(true);
});

it('a temporary chat without an id passes nothing on to the ordinary chat that is opened next', () => {
  expect(continues(new Visit({ temporary: true }), { chatId: 'c' })).toBe(false);
  expect(continues(new Visit({ temporary: true }), { chatId: 'c', provisional: true })).toBe(false);
  expect(continues(Object.assign(new Visit({}), { temporary: true }), { chatId: 'c' })).toBe(false);
});

it('a chat whose messages never come is waited for a few seconds, and a new chat not at all', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const visit = new Visit({ chatId: 'c' });
  visit.look(undefined);
  expect([visit.busy(), new Visit({}).busy()]).toEqual(['loading', undefined]);
  vi.advanceTimersByTime(5000);
  expect(visit.busy()).toBeUndefined();
});
