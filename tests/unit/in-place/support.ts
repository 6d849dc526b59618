import { linkInOrder } from '../../../lib/conversation/branch';
import { marksOf } from '../../../lib/in-place/history';
import { readRequest } from '../../../lib/in-place/request';
import { rewrite } from '../../../lib/in-place/rewrite';

export const LIMITS = { window: 4096, source: 'site', hiddenPrompt: 0, whenFull: 'stops', family: 'other' };

export const words = (count: number, tag: string | number = '') => `${tag} ${'ledger '.repeat(count)}`.trim();

/** `count` messages as a request holds them, the user's first. */
export const turns = (count: number, size = 10) =>
  Array.from({ length: count }, (_, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    content: words(size, `m${index}`),
  }));

/** The same as stored history. */
export const historyOf = (messages) =>
  linkInOrder(
    messages.map(({ content, ...rest }, index) => ({
      id: `${index}`,
      parts: [{ type: 'text', text: content }],
      ...rest,
    })),
  );

export const stage = (turns: number, text = `Summary of ${turns}`) => ({ turns, summarized: turns, text });

export function planFor(messages, more = {}) {
  return { marks: marksOf(historyOf(messages)), stages: [], window: 4096, rate: 1, pins: [], trims: false, ...more };
}

/** What goes out, or undefined for a request that is left alone. */
export function sent(body, plan) {
  const text = rewrite(readRequest(JSON.stringify(Array.isArray(body) ? { messages: body } : body)), plan)?.body;
  return text && JSON.parse(text);
}
