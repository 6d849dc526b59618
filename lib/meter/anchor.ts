import type { Conversation, Message } from '../conversation/model';
import type { Counts } from '../store/counts';
import type { Weighed } from './makeup';

export interface Anchor {
  /** The place in `held` of the message that carries the count. */
  index: number;
  usage: NonNullable<Message['usage']>;
}

/**
 * The newest reported count that still describes the chat. `held` are the messages since the last summary.
 *
 * Some apps edit or delete a message in place and leave later counts as they were. So `counts` remembers what stood
 * above each count when it was first seen, and a count is dropped once that has changed.
 */
export function findAnchor(
  { model, coverage }: Conversation,
  held: readonly Weighed[],
  counts: Counts,
): Anchor | undefined {
  let anchor: Anchor | undefined;
  let above = 0;
  held.forEach(({ message, tokens }, index) => {
    above += tokens;
    const { usage } = message;
    if (anchor && message.role === 'assistant' && differ(message.model, held[anchor.index]?.message.model))
      anchor = undefined;
    if (!usage?.total || message.unfinished || differ(message.model, model)) return;
    const key = `usage ${message.id} ${usage.total}`;
    // A partial reading grows at its start, so it shows no edits.
    if (coverage === 'complete' && !counts.has(key)) counts.set(key, [index, above]);
    const [place, size] = (coverage === 'complete' && counts.get(key)) || [index, above];
    if (place === index && size === above) anchor = { index, usage };
  });
  return anchor;
}

function differ(one: string | undefined, other: string | undefined): boolean {
  return Boolean(one && other) && one !== other;
}
