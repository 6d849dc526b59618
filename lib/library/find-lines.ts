/** Reads a bulky text by line, by offset or by pattern. A pattern can take for ever, so run this in a worker. */
import type { Span } from '../store/search/passage';

export type LineQuery =
  /** Numbered from 1, both ends included. */
  | { type: 'lines'; from: number; to?: number }
  /** In characters from the start. */
  | { type: 'offset'; offset: number }
  /** `from` is the offset at which to go on. */
  | { type: 'text' | 'pattern'; text: string; from?: number };

export interface Line {
  number: number;
  /** Where `text` starts in the whole. A very long line comes in several rows. */
  offset: number;
  text: string;
  marks: Span[];
}

export interface Lines {
  lines: Line[];
  total: number;
  /** Asks for what follows, if anything does. */
  next?: LineQuery;
}

const MAX_ROWS = 200;
const MAX_ROW_CHARS = 1000;
const MAX_CHARS = 30_000;

export function lineStarts(text: string): number[] {
  const starts = [0];
  for (const { index, 0: end } of text.matchAll(/\r\n?|\n/g))
    if (index + end.length < text.length) starts.push(index + end.length);
  return starts;
}

/** The place of the line that holds `offset`. */
function lineAt(starts: number[], offset: number): number {
  let low = 0;
  for (let high = starts.length; high - low > 1; ) {
    const middle = (low + high) >>> 1;
    if ((starts[middle] as number) <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** The row that starts at `offset`, and where the one after it starts. */
function rowAt(text: string, starts: number[], offset: number): { line: Line; end: number } {
  const place = lineAt(starts, offset);
  const lineEnd = starts[place + 1] ?? text.length;
  let end = lineEnd - offset <= MAX_ROW_CHARS + 2 ? lineEnd : offset + MAX_ROW_CHARS;
  if (/[\uDC00-\uDFFF]/.test(text.charAt(end))) end++;
  return { line: { number: place + 1, offset, text: text.slice(offset, end).replace(/[\r\n]+$/, ''), marks: [] }, end };
}

/** Throws `SyntaxError` for a pattern that is not one. */
export function findLines(text: string, starts: number[], query: LineQuery): Lines {
  const lines: Line[] = [];
  const total = starts.length;
  let chars = 0;
  const isFull = (): boolean => lines.length >= MAX_ROWS || chars >= MAX_CHARS;
  const add = (offset: number): number => {
    const { line, end } = rowAt(text, starts, offset);
    lines.push(line);
    chars += line.text.length;
    return end;
  };

  if (query.type === 'lines' || query.type === 'offset') {
    let offset = query.type === 'offset' ? query.offset : (starts[Math.max(query.from, 1) - 1] ?? text.length);
    const end = (query.type === 'lines' && query.to !== undefined && starts[query.to]) || text.length;
    while (offset < end && !isFull()) offset = add(offset);
    return { lines, total, next: offset < end ? { type: 'offset', offset } : undefined };
  }

  const pattern = new RegExp(query.type === 'text' ? RegExp.escape(query.text) : query.text, 'gim');
  pattern.lastIndex = query.from ?? 0;
  let shownTo = 0;
  for (const { index, 0: found } of text.matchAll(pattern)) {
    if (index >= text.length) break;
    if (index >= shownTo) {
      if (isFull()) return { lines, total, next: { ...query, from: index } };
      const lineStart = starts[lineAt(starts, index)] as number;
      shownTo = add(Math.max(index - lineStart < MAX_ROW_CHARS / 2 ? lineStart : index - 100, shownTo));
    }
    const line = lines.at(-1) as Line;
    if (found) line.marks.push([index - line.offset, Math.min(index - line.offset + found.length, line.text.length)]);
  }
  return { lines, total };
}

/** What a person or a model typed: `120-140` or `lines 120 to 140`, `offset 5000`, `/a pattern/`, or plain text. */
export function parseLineQuery(typed: string): LineQuery {
  const text = typed.trim();
  const numbers = text.replace(/(?<=\d)[,_](?=\d{3}(?!\d))/g, '');
  const [, word, from, to] = /^(lines?\s*|l)?(\d+)(?:\s*(?:[-–—]|\.\.|to)\s*l?(\d+))?$/i.exec(numbers) ?? [];
  if (from && to) return { type: 'lines', from: Math.min(+from, +to), to: Math.max(+from, +to) };
  if (from && word) return { type: 'lines', from: +from, to: /^lines/i.test(word) ? undefined : +from };
  const [, offset] = /^offset\s*(\d+)$/i.exec(numbers) ?? [];
  if (offset) return { type: 'offset', offset: +offset };
  const [, pattern] = /^\/(.+)\/[gimu]*$/.exec(text) ?? [];
  if (pattern) return { type: 'pattern', text: pattern };
  return text ? { type: 'text', text: text.replace(/^["“](.+)["”]$/, '$1') } : { type: 'offset', offset: 0 };
}
