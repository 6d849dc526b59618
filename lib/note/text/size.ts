import { countTokens } from '../../meter/tokens';
import type { NoteRequest } from '../request';

/** How much of the budget a text takes. */
export type Size = (text: string) => number;

/** Few texts average more characters a token, so a longer one need not be counted to be refused. */
const CHARS_PER_TOKEN_AT_MOST = 10;

/** One measure for both limits: characters count at the rate that would fill `maxChars` with the budget. */
export function sizeFor({ budget, count = countTokens, maxChars = Infinity }: NoteRequest): Size {
  return (text) =>
    text.length > budget * CHARS_PER_TOKEN_AT_MOST + 200 || text.length > maxChars
      ? Infinity
      : Math.max(count(text), (text.length * budget) / Math.max(1, maxChars));
}

/** A quick guess at the tokens, for ranking many texts before any is counted. */
export function roughSize(text: string): number {
  let size = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x2e7f) size += 0.8;
    else if (code > 0x7f) size += 0.35;
    else size += code > 96 || code === 32 ? 0.19 : 0.55;
  }
  return size;
}

/** The first characters, ending at a space where one is near, and never inside a number or a surrogate pair. */
export function head(text: string, chars: number): string {
  if (text.length <= chars) return text;
  return text
    .slice(0, Math.max(0, chars))
    .replace(/\s\S{0,40}$|[\d.,]{1,20}$|[\ud800-\udbff]$/, '')
    .trimEnd();
}

/** The last characters, with the same care. */
export function tail(text: string, chars: number): string {
  if (text.length <= chars) return text;
  return text.slice(text.length - Math.max(0, chars)).replace(/^\S{0,40}\s+|^[\d.,]{1,20}|^[\udc00-\udfff]/, '');
}

/** Calls `make` with ever fewer characters until its result fits the room. Gives '' if nothing does. */
export function shrinkToFit(make: (chars: number) => string, room: number, size: Size, most = Infinity): string {
  let chars = Math.floor(Math.min(most, room * 6));
  while (chars >= 8) {
    const text = make(chars);
    const taken = size(text);
    if (taken <= room) return text;
    chars = Math.floor(Math.min(chars, text.length) * Math.max(0.3, Math.min(0.92, room / taken)));
  }
  return '';
}

export function clipLine(text: string, chars: number): string {
  return text.length <= chars ? text : `${head(text, chars - 2)} …`;
}
