import { type Passage, tagged } from './prompts';

/** Where a chunk starts: a passage, and a character in it. */
export interface Cursor {
  index: number;
  offset: number;
}

const BREAKS = [/\n\s*\n/g, /\n/g, /[.!?]\s|[。！？]/g, /\s/g];

/** More than any tokenizer packs into a token of ordinary text. It spares counting a huge passage for every chunk. */
const MOST_CHARACTERS_A_TOKEN = 12;

/** The nearest paragraph, line, sentence or word end before `limit`. */
function breakBefore(text: string, limit: number): number {
  const from = Math.floor(limit * 0.7);
  for (const pattern of BREAKS) {
    const last = [...text.slice(from, limit).matchAll(pattern)].at(-1);
    if (last) return from + last.index + last[0].length;
  }
  return text.slice(0, limit).isWellFormed() ? limit : limit - 1;
}

function headThatFits({ from, text }: Passage, room: number, size: (text: string) => number): string {
  let head = text;
  while (head) {
    const excess = size(tagged({ from, text: head })) / room;
    if (excess <= 1) break;
    head = head.slice(0, Math.max(0, breakBefore(head, Math.floor((head.length / excess) * 0.97))));
  }
  return head;
}

/**
 * As much as fits in `room`, from `start` on. It ends before a user's turn where that wastes little room, so that a
 * request stays with its answer, and splits a passage only where half the room would go unused.
 */
export function takeChunk(
  passages: readonly Passage[],
  start: Cursor,
  room: number,
  size: (text: string) => number,
): { text: string; next: Cursor } {
  let text = '';
  let used = 0;
  let beforeUser: { text: string; next: Cursor } | undefined;
  for (let { index, offset } = start; ; index++, offset = 0) {
    const passage = passages[index];
    if (!passage) return { text, next: { index, offset } };
    if (passage.from === 'user' && used > room * 0.6) beforeUser = { text, next: { index, offset } };
    const rest = { from: passage.from, text: passage.text.slice(offset, offset + room * MOST_CHARACTERS_A_TOKEN) };
    const cost = size(tagged(rest));
    if (used + cost <= room && offset + rest.text.length === passage.text.length) {
      text += tagged(rest);
      used += cost;
    } else if (used > room / 2) {
      return beforeUser ?? { text, next: { index, offset } };
    } else {
      const head = headThatFits({ ...rest, text: rest.text.replace(/[\ud800-\udbff]$/, '') }, room - used, size);
      return {
        text: head ? text + tagged({ ...rest, text: head }) : text,
        next: { index, offset: offset + head.length },
      };
    }
  }
}
