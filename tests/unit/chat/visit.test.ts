import { expect, it } from 'vitest';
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
