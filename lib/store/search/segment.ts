/**
 * The packed index of a run of one chat's messages. Text is indexed in pieces: a part of a message, or a slice of a long
 * one. `terms` holds one record a term, in byte order, and is searched as it is, with no unpacking:
 *
 *   0xFF, the term in UTF-8, 0x00, then a number for each piece that holds it
 *
 * A number is 4 × the distance from the previous piece, plus a class of frequency. It is written low digit first, in
 * digits of 0x80 to 0xFE, and ends with a digit below 0x80. So 0xFF only ever starts a record.
 */
import { type Message, type Part, partText } from '../../conversation/model';
import { recallRequest } from '../../library/recall-line';
import { packPairs, pairsOf } from './pair-filter';
import { standingSentences } from './standing-sentences';
import { termsOf, unitsOf } from './terms';

export interface Segment {
  id: string;
  chat: string;
  /** The messages' versions, joined by spaces: one string loads much faster than many. */
  versions: string;
  /** Of its newest message. Among equal matches, the newer comes first. */
  time: number;
  /** `PIECE.fields` numbers a piece. */
  pieces: Uint32Array;
  terms: Uint8Array;
  pairs: Uint8Array;
}

export const PIECE = { message: 0, part: 1, start: 2, end: 3, voice: 4, fields: 5 } as const;
/** `rule` is a user's message with a standing instruction or preference in it. */
export const VOICE = { user: 0, assistant: 1, material: 2, rule: 3 } as const;

const RECORD = 0xff;
/** What each class of frequency stands for. */
const FREQUENCIES = [1, 2, 3.4, 7];
const PIECE_CHARS = 6000;
/** Slices overlap, so that a phrase is whole in one of them. */
const OVERLAP_CHARS = 300;

const encoder = new TextEncoder();

/** The text by which a part is found. What a site slipped into a message is nobody's words, and is left out. */
export function searchableText(part: Part): string {
  return part.type === 'context' ? '' : partText(part);
}

/** A `recall:` line would be the best match for its own words. Blanks keep the offsets of the rest. */
function withoutRequests(text: string): string {
  return text.replace(/^.{0,8}recall.*/gim, (line) => (recallRequest(line) ? ' '.repeat(line.length) : line));
}

/** The last break between words shortly before `position`, if there is one. */
function breakBefore(text: string, position: number): number {
  return position - (/[\p{L}\p{N}\p{M}_]{0,100}$/u.exec(text.slice(position - 101, position))?.[0].length ?? 0);
}

function* slices(text: string): Generator<[start: number, end: number]> {
  let start = 0;
  while (text.length - start > PIECE_CHARS) {
    const end = breakBefore(text, start + PIECE_CHARS);
    yield [start, end];
    start = breakBefore(text, end - OVERLAP_CHARS);
  }
  if (text) yield [start, text.length];
}

function voiceOf({ role, hidden }: Message, part: Part, start: number): number {
  if (part.type !== 'text' || hidden) return VOICE.material;
  if (role === 'user') return start === 0 && standingSentences(part.text).length ? VOICE.rule : VOICE.user;
  return role === 'assistant' ? VOICE.assistant : VOICE.material;
}

function compareBytes(a: Uint8Array, b: Uint8Array): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a[index] ?? -1) - (b[index] ?? -1);
}

/** `postings` alternates a piece and how often it holds the term. */
function packTerms(postings: Map<string, number[]>): Uint8Array {
  const records = Array.from(postings, ([term, list]) => ({ term: encoder.encode(term), list }));
  const bytes: number[] = [];
  for (const { term, list } of records.sort((a, b) => compareBytes(a.term, b.term))) {
    bytes.push(RECORD, ...term, 0);
    for (let index = 0; index < list.length; index += 2) {
      const count = list[index + 1] as number;
      let number = ((list[index] as number) - (list[index - 2] ?? 0)) * 4 + (count > 4 ? 3 : Math.min(count - 1, 2));
      for (; number >= 0x80; number = Math.floor(number / 127)) bytes.push(0x80 + (number % 127));
      bytes.push(number);
    }
  }
  return Uint8Array.from(bytes);
}

export function packMessages(messages: readonly Message[]): Pick<Segment, 'time' | 'pieces' | 'terms' | 'pairs'> {
  const pieces: number[] = [];
  const postings = new Map<string, number[]>();
  const pairs = new Set<number>();
  let time = 0;
  messages.forEach((message, place) => {
    time = Math.max(time, message.time ?? 0);
    message.parts.forEach((part, partIndex) => {
      const text = message.role === 'assistant' ? withoutRequests(searchableText(part)) : searchableText(part);
      for (const [start, end] of slices(text)) {
        const piece = pieces.length / PIECE.fields;
        pieces.push(place, partIndex, start, end, voiceOf(message, part, start));
        const terms = termsOf(text.slice(start, end));
        for (const pair of pairsOf(unitsOf(terms))) pairs.add(pair);
        for (const term of terms) {
          const list = postings.get(term.text);
          if (!list) postings.set(term.text, [piece, 1]);
          else if (list[list.length - 2] === piece) (list[list.length - 1] as number)++;
          else list.push(piece, 1);
        }
      }
    });
  });
  return { time, pieces: Uint32Array.from(pieces), terms: packTerms(postings), pairs: packPairs(pairs) };
}

/** Negative when the record sorts before `root`, zero when its term starts with it. */
function compareRecord(terms: Uint8Array, record: number, root: Uint8Array): number {
  for (let index = 0; index < root.length; index++) {
    const difference = (terms[record + 1 + index] as number) - (root[index] as number);
    if (difference) return difference;
  }
  return 0;
}

function firstRecordFrom(terms: Uint8Array, root: Uint8Array): number {
  let low = 0;
  let high = terms.length;
  while (low < high) {
    let record = (low + high) >>> 1;
    while (terms[record] !== RECORD) record--;
    if (compareRecord(terms, record, root) >= 0) high = record;
    else for (low = record + 1; low < high && terms[low] !== RECORD; ) low++;
  }
  return low;
}

/**
 * For each term that starts with `root`, adds its frequency in each piece, times its weight, to `frequencies` from
 * `base` on. `weigh` gets the bounds of the term's bytes. Without `longer`, only `root` itself is looked up.
 */
export function addFrequencies(
  { terms }: Segment,
  {
    root,
    longer,
    weigh,
  }: { root: Uint8Array; longer: boolean; weigh(terms: Uint8Array, start: number, end: number): number },
  frequencies: Float32Array,
  base: number,
): void {
  let at = firstRecordFrom(terms, root);
  while (at < terms.length && compareRecord(terms, at, root) === 0) {
    const start = at + 1;
    for (at = start + root.length; terms[at] !== 0; ) at++;
    const weight = weigh(terms, start, at++);
    for (let piece = base; at < terms.length && terms[at] !== RECORD; at++) {
      let number = 0;
      let scale = 1;
      for (; (terms[at] as number) >= 0x80; scale *= 127) number += ((terms[at++] as number) - 0x80) * scale;
      number += (terms[at] as number) * scale;
      piece += number >>> 2;
      (frequencies[piece] as number) += weight * (FREQUENCIES[number & 3] as number);
    }
    if (!longer) return;
  }
}
