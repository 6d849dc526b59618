/** The first stage of a search: BM25 over the index alone. It reads no message. */
import { descending } from './descending';
import { mayHoldPair, pairsOf } from './pair-filter';
import { FIT, fitOf, type Pattern, type Query, type Word } from './query';
import { addFrequencies, PIECE, type Segment, VOICE } from './segment';

export interface Candidate {
  segment: Segment;
  piece: number;
  score: number;
}

export interface Ranking {
  count: number;
  /** The best that is left, up to `count` times. */
  next(): Candidate;
  /** How much each word of the query tells, by its rarity in the searched chats. */
  weights: number[];
  /** No piece holds all the keywords, so these hold some of them. */
  loose: boolean;
}

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;
const FRAME_WEIGHT = 0.15;
/** Beyond this, frame words would take most of a query's time for next to no gain. */
const MANY_PIECES = 20_000;
/** By `VOICE`. Users state the facts and make the decisions, which replies repeat; files and tool output come last. */
const VOICE_WEIGHTS = { keywords: [1.1, 1, 0.85], user: [2, 1, 0.85], assistant: [1, 1.25, 1] };
/** A request is short, and its reply spells out what it was about. */
const REPLY_SHARE = 0.4;
/** A score and a piece's number share one double, so that the engine's own numeric sort orders them. */
const PIECES_BOUND = 2 ** 26;
const SCORE_STEPS = 4096;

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

/** How often each piece holds the word: as often as the rarest of its patterns. */
function frequenciesOf(word: Word, segments: readonly Segment[], bases: number[], total: number): Float32Array {
  let least: Float32Array | undefined;
  for (const pattern of word.patterns) {
    const frequencies = new Float32Array(total);
    const lookup = lookupOf(pattern);
    for (const [index, segment] of segments.entries())
      addFrequencies(segment, lookup, frequencies, bases[index] as number);
    if (least) for (let at = 0; at < total; at++) least[at] = Math.min(least[at] as number, frequencies[at] as number);
    least ??= frequencies;
  }
  return least as Float32Array;
}

function weighVoices(scores: Float32Array, voices: Uint8Array, seeks: Query['seeks']): void {
  const weights = VOICE_WEIGHTS[seeks];
  let best = 0;
  for (let at = 0; at < scores.length; at++) if ((scores[at] as number) > (scores[best] as number)) best = at;
  for (let at = 0; at < scores.length; at++) {
    if (!scores[at]) continue;
    const answered = seeks === 'user' && voices[at] === VOICE.user && voices[at + 1] === VOICE.assistant;
    const score = (scores[at] as number) + (answered ? REPLY_SHARE * (scores[at + 1] as number) : 0);
    // Whoever wrote the closest match of all, it is never buried.
    scores[at] = score * (at === best ? Math.max(...weights) : (weights[voices[at] as number] as number));
  }
}

/** `segments` come oldest first. */
export function rank(segments: readonly Segment[], { words, phrases, seeks }: Query): Ranking {
  const bases: number[] = [];
  let total = 0;
  for (const { pieces } of segments) {
    bases.push(total);
    total += pieces.length / PIECE.fields;
  }
  const lengths = new Float32Array(total);
  const voices = new Uint8Array(total);
  let piece = 0;
  let allLengths = 0;
  for (const { pieces } of segments) {
    for (let at = 0; at < pieces.length; at += PIECE.fields, piece++) {
      allLengths += lengths[piece] = (pieces[at + PIECE.end] as number) - (pieces[at + PIECE.start] as number);
      voices[piece] = pieces[at + PIECE.voice] as number;
    }
  }
  const perChar = (SATURATION * LENGTH_PENALTY * total) / allLengths;

  const scores = new Float32Array(total);
  const held = { quoted: new Uint16Array(total), subject: new Uint16Array(total), frame: new Uint16Array(total) };
  const weights = words.map((word) => {
    if (word.kind === 'frame' && total > MANY_PIECES) return 0;
    const frequencies = frequenciesOf(word, segments, bases, total);
    const counts = held[word.kind];
    let holders = 0;
    for (let at = 0; at < total; at++) if (frequencies[at]) holders++;
    const weight = Math.log(1 + (total - holders + 0.5) / (holders + 0.5)) * (word.kind === 'frame' ? FRAME_WEIGHT : 1);
    for (let at = 0; at < total; at++) {
      const frequency = frequencies[at] as number;
      if (!frequency) continue;
      const damping = SATURATION * (1 - LENGTH_PENALTY) + perChar * (lengths[at] as number);
      (scores[at] as number) += (weight * frequency * (SATURATION + 1)) / (frequency + damping);
      (counts[at] as number)++;
    }
    return weight;
  });

  const pairs = phrases.flatMap(pairsOf);
  segments.forEach((segment, index) => {
    if (!pairs.every((pair) => mayHoldPair(segment.pairs, pair))) scores.fill(0, bases[index], bases[index + 1]);
  });
  const sentence = seeks !== 'keywords';
  weighVoices(scores, voices, seeks);

  const quoted = words.filter(({ kind }) => kind === 'quoted').length;
  const subjects = words.filter(({ kind }) => kind === 'subject').length;
  const holding = (needed: number): Float64Array => {
    const keys = new Float64Array(total);
    let count = 0;
    for (let at = 0; at < total; at++) {
      if (!scores[at] || held.quoted[at] !== quoted || (held.subject[at] as number) < needed) continue;
      keys[count++] = Math.ceil((scores[at] as number) * SCORE_STEPS) * PIECES_BOUND + at;
    }
    return keys.subarray(0, count);
  };
  const some = quoted ? 0 : 1;
  const strict = holding(sentence ? some : subjects);
  const keys = strict.length || sentence ? strict : holding(some);
  const best = descending(keys);

  return {
    count: keys.length,
    weights,
    loose: keys.length > strict.length,
    next() {
      const key: number = best.next().value;
      const number = key % PIECES_BOUND;
      const index = bases.findLastIndex((base) => base <= number);
      const score = Math.floor(key / PIECES_BOUND) / SCORE_STEPS;
      return { segment: segments[index] as Segment, piece: number - (bases[index] as number), score };
    },
  };
}
