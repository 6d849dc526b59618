/** Names, numbers, paths and links: what a reader cannot guess, and what can be checked letter by letter. */

export type SpecificKind = 'link' | 'path' | 'number' | 'name';

export interface Specific {
  term: string;
  kind: SpecificKind;
  index: number;
}

const WORD = '\\p{Lu}[\\p{L}\\d-]{1,30}';
const SPECIFIC = new RegExp(
  [
    '(?<link>https?://[^\\s<>)\\]"\'`，。]{4,300}(?<![.,;:!?*]))',
    '(?<![\\w./~-])(?<path>[~.]{0,2}/?(?:[\\w.@-]{1,60}/){1,12}[\\w-]{1,60}\\.\\w{1,8}|[~.]{0,2}(?:/[\\w.-]{1,60}){2,12}(?<!\\.)|[\\w-]{2,60}\\.[a-z]{2,4})(?!\\w)',
    '(?<![\\w#])(?<number>#[\\da-fA-F]{6}|[$€£¥]?\\d{1,20}(?:[.,:/-]\\d{1,12}){0,5}%?)(?!\\d)',
    // A capital at a sentence's start says nothing.
    `(?<name>(?<=[\\p{Ll}\\d,;] ["“(]?)${WORD}(?: ${WORD}){0,3}|(?<=\`)[\\w.$-]{3,60}(?=(?:\\(\\))?\`))`,
  ].join('|'),
  'gu',
);
const KINDS = ['link', 'path', 'number', 'name'] as const;

export function specificsIn(text: string): Specific[] {
  return [...text.matchAll(SPECIFIC)].flatMap(({ 0: term, groups, index }) => {
    const kind = KINDS.find((name) => groups?.[name]) ?? 'name';
    return /^\d$/.test(term) ? [] : [{ term, kind, index }];
  });
}

/** Tells whether a text holds a term, in any case, and a number with or without its separators. */
export function finderIn(text: string): (term: string) => boolean {
  const plain = (written: string): string => written.toLowerCase().replace(/(?<=\d),(?=\d{3})|[\\$€£¥%]/g, '');
  const all = plain(text);
  const numbers = new Set(all.match(/\d+(?:\.\d+)*/g));
  return (term) => (/^\d+(?:\.\d+)*$/.test(plain(term)) ? numbers.has(plain(term)) : all.includes(plain(term)));
}
