/** Sites add kinds of content without notice. What can be read of one is kept, and the rest is flagged. */
import type { Part } from '../conversation/model';
import { entriesAt } from './json';
import { unknownPart } from './parts';

/** Fields that hold words, as opposed to ids, times and encoded data. */
const WORDS = /(?:^|_)(?:text|content|title|body|prompt|thinking|summary|message|code|input|output|result|query)s?$/;
const MOST_DEPTH = 8;

function wordsIn(value: unknown, inWords: boolean, depth: number): string[] {
  if (typeof value === 'string') return inWords && value.trim() ? [value] : [];
  if (depth === MOST_DEPTH) return [];
  return entriesAt(value).flatMap(([name, inner]) =>
    wordsIn(inner, Array.isArray(value) ? inWords : WORDS.test(name) && !name.startsWith('encrypted'), depth + 1),
  );
}

/** The words of a block, at any depth, without those of the fields that the caller has read. */
export function looseText(block: unknown, ...read: string[]): string {
  const unread = entriesAt(block).filter(([name]) => !read.includes(name));
  return wordsIn(Object.fromEntries(unread), false, 0).join('\n');
}

/** Whose words they are is not known, so they are filed like a tool's and never quoted as the speaker's. */
export function unknownBlock(kind: string | undefined, block: unknown, ...read: string[]): Part[] {
  const text = looseText(block, ...read);
  return [...(text ? [{ type: 'tool' as const, name: kind ?? 'untyped', text }] : []), ...unknownPart(kind)];
}
