import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readHistory } from '../../../lib/chat/read-history';
import { linkInOrder } from '../../../lib/conversation/branch';
import { HistoryError } from '../../../lib/sites/background-contract';

const chat = (count, prefix = 'm', from = 0) =>
  Array.from({ length: count }, (_, offset) => ({
    id: `${prefix}${from + offset}`,
    role: (from + offset) % 2 ? 'assistant' : 'user',
    parts: [{ type: 'text', text: `${prefix} says ${from + offset}` }],
  }));
const whole = (messages) => ({ messages: linkInOrder(messages), coverage: 'complete' });

/** Pages of `size`, newest first, each sharing `overlap` messages with the one before. */
function site(messages, size, { overlap = 0, failAt = Infinity } = {}) {
  const served = { requests: 0 };
  async function* pages() {
    for (let end = messages.length; end > 0; end -= size) {
      if (++served.requests === failAt) throw new HistoryError('rate-limited');
      const start = Math.max(0, end - size);
      yield { messages: linkInOrder(messages.slice(start, end + overlap)), reachesStart: start === 0 };
    }
  }
  return Object.assign(served, { pages: pages() });
}

describe('readHistory', () => {
  it('gives the same chat incrementally as in full, after any edit', async () => {
    const sizes = [fc.integer({ min: 1, max: 90 }), fc.nat(90), fc.integer({ min: 1, max: 50 })];
    const property = fc.property(
      ...sizes,
      fc.integer({ min: 1, max: 30 }),
      fc.nat(2),
      async (known, kept, added, size, overlap) => {
        const stem = chat(known).slice(0, kept);
        const now = [...stem, ...chat(added, 'edited', stem.length)];
        const { conversation } = await readHistory(site(now, size, { overlap }).pages, whole(chat(known)), true);
        expect(conversation).toEqual(whole(now));
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 300 });
  });

  it('costs one request when the new turns fit one page', async () => {
    const served = site(chat(1002), 40);
    await readHistory(served.pages, whole(chat(1000)), true);
    expect(served.requests).toBe(1);
  });

  it('keeps what it read before a 429, marked partial', async () => {
    const { conversation, fault } = await readHistory(site(chat(200), 40, { failAt: 3 }).pages, undefined, true);
    expect([conversation.messages.length, conversation.coverage, fault]).toEqual([80, 'partial', 'rate-limited']);
  });

  it('does not page through a partly read chat again after each reply', async () => {
    const known = { messages: linkInOrder(chat(200).slice(120)), coverage: 'partial' };
    const served = site(chat(202), 40);
    const { conversation } = await readHistory(served.pages, known, false);
    expect([served.requests, conversation.messages.length, conversation.coverage]).toEqual([1, 82, 'partial']);
  });

  it('prefers the known chat to a shorter part of it', async () => {
    const result = await readHistory(site(chat(400), 40, { failAt: 2 }).pages, whole(chat(200)), true);
    expect(result).toEqual({ fault: 'rate-limited' });
  });

  it('never reports an empty chat', async () => {
    expect(await readHistory(site([], 40).pages, undefined, true)).toEqual({ fault: 'unreadable' });
  });
});
