import type { TextBlock } from './blocks';
import { head, roughSize } from './size';

export interface Sentence {
  text: string;
  /** The heading, list item or line with a colon that this one stands under. */
  lead?: Sentence;
  /** It only introduces what follows. */
  introduces?: boolean;
  /** Its place in a list, from 1. */
  item?: number;
  numbered?: boolean;
  startsLine: boolean;
}

const BOUNDARY =
  /(?<=[.!?…।؟]["'”’)]?)(?<!\b(?:[A-Z]|[Ee]\.g|i\.e|vs|etc|Mrs?|Ms|Dr|St|Prof|No|approx|z\. ?B|bzw|Sra?|ca)\.|^\d+\.|\.\.\.) +(?![ \d]*[a-z]\)|["'”’)])|(?<=[。！？])(?![」”）！？])/;
const ITEM = /^(\s*)(?:[-*+•]|(\d{1,3})[.)、])\s+(.*)$/;
const HEADING = /^#{1,6}\s+(.*)$|^\*\*([^*]{1,80})\*\*:?$/;
const EMPHASIS = /(?<![\w`*])\*\*(?=\S)([^*\n]{1,300})\*\*(?![\d`*])/g;
const INLINE_CODE_CHARS = 160;
const LONGEST_TOKENS = 95;

/** A sentence too long for one excerpt is cut at commas, or failing that at spaces. */
function pieces(sentence: string): string[] {
  if (sentence.length < 100) return [sentence];
  const chars = Math.floor((sentence.length * LONGEST_TOKENS) / roughSize(sentence));
  const result: string[] = [];
  let start = 0;
  while (sentence.length - start > chars) {
    const window = sentence.slice(start, start + chars + 1);
    const comma = Math.max(window.lastIndexOf(', '), window.lastIndexOf('; '), window.lastIndexOf('，'));
    const piece = comma > chars / 3 ? window.slice(0, comma + 1) : head(window, chars) || window;
    result.push(piece.trim());
    start += piece.length;
  }
  return [...result, sentence.slice(start).trim()];
}

/** A full stop inside quotation marks or code ends nothing. */
function splitLine(line: string): string[] {
  const result: string[] = [];
  let open = false;
  for (const part of line.split(BOUNDARY)) {
    if (open && (result.at(-1)?.length ?? 0) < 200) result[result.length - 1] += ` ${part}`;
    else result.push(part);
    open = (result.at(-1)?.match(/["`“”]/g)?.length ?? 0) % 2 === 1;
  }
  return result;
}

/** The lines of prose, with wrapped lines rejoined, and a command or other short code after the line that leads to it. */
function proseLines(blocks: TextBlock[]): string[] {
  const lines: string[] = [];
  for (const { type, text } of blocks) {
    if (type === 'prose') {
      let wrapped = false;
      for (const raw of text.split('\n')) {
        const line = raw.trimEnd();
        if (wrapped && /^[a-z]/.test(line)) lines[lines.length - 1] += ` ${line}`;
        else if (line) lines.push(line);
        wrapped = line.length > 60 && /[a-z,]$/.test(line) && !ITEM.test(line);
      }
    } else if (type === 'code' && text.length <= INLINE_CODE_CHARS && !/\n.*\n|`/.test(text.trim())) {
      const code = `\`${text.trim().replace(/\s*\n\s*/, '` `')}\``;
      lines.push(/[:：]\**$/.test(lines.at(-1) ?? '') ? `${lines.pop()} ${code}` : code);
    }
  }
  return lines;
}

/** The sentences of a message's prose, each tied to whatever it stands under. */
export function sentencesOf(blocks: TextBlock[]): Sentence[] {
  const sentences: Sentence[] = [];
  let heading: Sentence | undefined;
  let lead: Sentence | undefined;
  let parent: Sentence | undefined;
  let place = 0;
  let inTable = false;
  for (const raw of proseLines(blocks)) {
    const [, indent, number, itemText] = ITEM.exec(raw) ?? [];
    const [, hashed, bold] = HEADING.exec(raw) ?? [];
    const title = hashed ?? bold;
    const line = (itemText ?? title ?? raw).replace(EMPHASIS, '$1').replace(/\s+/g, ' ').trim();
    if (!/[\p{L}\p{N}]/u.test(line)) continue;
    const row = line.startsWith('|');
    const nested = parent !== undefined && /^\s{2}/.test(indent ?? raw);
    const listed = itemText !== undefined || (row && inTable);
    if (!listed && !nested) [lead, parent, place] = [undefined, undefined, 0];
    const above = title ? undefined : nested ? parent : (lead ?? heading);
    const unquoted = line.replace(/^"([^"]*)"$/, '$1');
    const parts = (row || title || (nested && line.length < 100) ? [line] : splitLine(unquoted))
      .flatMap(pieces)
      .filter(Boolean);
    const added = parts.map((text, index): Sentence => ({ text, lead: above, startsLine: index === 0 }));
    const [first] = added;
    const last = added.at(-1);
    if (!first || !last) continue;
    last.introduces = Boolean(title) || /[:：]$/.test(last.text) || (row && !inTable);
    if (itemText !== undefined && !nested) {
      first.item = number ? Number(number) : ++place;
      first.numbered = Boolean(number);
      parent = first;
    } else if (title) heading = first;
    else if (last.introduces && !nested) lead = last;
    if (listed) for (const rest of added.slice(1)) rest.lead = first;
    inTable = row;
    for (const sentence of added) sentences.push(sentence);
  }
  return sentences;
}
