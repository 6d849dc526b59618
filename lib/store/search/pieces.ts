/** The pieces of several segments under one numbering, with what BM25 needs to know of them. */
import type { Place } from './hit';
import { FIT, fitOf, type Pattern, type Word } from './query';
import { addFrequencies, PIECE, type Segment, VOICE } from './segment';

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function lookupOf(pattern: Pattern): Parameters<typeof addFrequencies>[1] {
  const root = encoder.encode(pattern.forms ? pattern.root : pattern.text);
  const known = new Map<number, number>();
  return {
    root,
    longer: pattern.forms || pattern.prefix,
    weigh(terms, start, end) {
      if (!pattern.forms) return end - start === root.length ? FIT.exact : pattern.prefix ? FIT.prefix : 0;
      // The same few terms come up in every segment, and decoding one costs far more than hashing it.
      let key = 0;
      for (let at = start; at < end; at++) key = (Math.imul(key, 16777619) ^ (terms[at] as number)) & 0x3fffffff;
      const weight = known.get(key) ?? fitOf(pattern, decoder.decode(terms.subarray(start, end)));
      known.set(key, weight);
      return weight;
    },
  };
}

/** How much a word tells, by how few of the pieces hold it. */
export function rarity(frequencies: Float32Array): number {
  let holders = 0;
  for (let at = 0; at < frequencies.length; at++) if (frequencies[at]) holders++;
  return Math.log(1 + (frequencies.length - holders + 0.5) / (holders + 0.5));
}

export class Pieces {
  /** The number of each segment's first piece. */
  readonly bases: number[] = [];
  readonly total: number = 0;
  /** By `VOICE`, with rules among the user's other words. */
  readonly voices: Uint8Array;
  private readonly lengths: Float32Array;
  private readonly perChar: number;

  constructor(private readonly segments: readonly Segment[]) {
    for (const { pieces } of segments) {
      this.bases.push(this.total);
      this.total += pieces.length / PIECE.fields;
    }
    this.lengths = new Float32Array(this.total);
    this.voices = new Uint8Array(this.total);
    let piece = 0;
    let chars = 0;
    for (const { pieces } of segments) {
      for (let at = 0; at < pieces.length; at += PIECE.fields, piece++) {
        chars += this.lengths[piece] = (pieces[at + PIECE.end] as number) - (pieces[at + PIECE.start] as number);
        const voice = pieces[at + PIECE.voice] as number;
        this.voices[piece] = voice === VOICE.rule ? VOICE.user : voice;
      }
    }
    this.perChar = (SATURATION * LENGTH_PENALTY * this.total) / chars;
  }

  numberOf({ segment, piece }: Place): number {
    return (this.bases[this.segments.indexOf(segment)] as number) + piece;
  }

  placeOf(number: number): Place {
    const index = this.bases.findLastIndex((base) => base <= number);
    return { segment: this.segments[index] as Segment, piece: number - (this.bases[index] as number) };
  }

  /** How often each piece holds the word: as often as the rarest of its patterns. */
  frequenciesOf(word: Word): Float32Array {
    const { segments, bases, total } = this;
    let least: Float32Array | undefined;
    for (const pattern of word.patterns) {
      const frequencies = new Float32Array(total);
      const lookup = lookupOf(pattern);
      for (const [index, segment] of segments.entries())
        addFrequencies(segment, lookup, frequencies, bases[index] as number);
      if (least)
        for (let at = 0; at < total; at++) least[at] = Math.min(least[at] as number, frequencies[at] as number);
      least ??= frequencies;
    }
    return least as Float32Array;
  }

  /** What a frequency is worth in a piece of that length. One use in a piece of average length is worth 1. */
  saturated(frequency: number, piece: number): number {
    const damping = SATURATION * (1 - LENGTH_PENALTY) + this.perChar * (this.lengths[piece] as number);
    return frequency && (frequency * (SATURATION + 1)) / (frequency + damping);
  }
}
