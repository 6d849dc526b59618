/** The first stage of a search: BM25 over the index alone. It reads no message. */
import { descending } from './descending';
import type { Place } from './hit';
import { mayHoldPair, pairsOf } from './pair-filter';
import { Pieces, rarity } from './pieces';
import type { Query } from './query';
import { type Segment, VOICE } from './segment';

export interface Candidate extends Place {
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

const FRAME_WEIGHT = 0.15;
/** Beyond this, frame words would take most of a query's time for next to no gain. */
const MANY_PIECES = 20_000;
/** By `VOICE`. Users state the facts and make the decisions, which replies repeat; files and tool output come last. */
const USER_FIRST = [2, 1, 0.85];
const VOICE_WEIGHTS: Record<Query['seeks'], number[]> = {
  keywords: [1.1, 1, 0.85],
  assistant: [1, 1.25, 1],
  summary: USER_FIRST,
  order: USER_FIRST,
  past: USER_FIRST,
  present: USER_FIRST,
};
/** A request is short, and its reply spells out what it was about. */
const REPLY_SHARE = 0.4;
/** A score and a piece's number share one double, so that the engine's own numeric sort orders them. */
const PIECES_BOUND = 2 ** 26;
const SCORE_STEPS = 4096;

function weighVoices(scores: Float32Array, voices: Uint8Array, seeks: Query['seeks']): void {
  const weights = VOICE_WEIGHTS[seeks];
  let best = 0;
  for (let at = 0; at < scores.length; at++) if ((scores[at] as number) > (scores[best] as number)) best = at;
  for (let at = 0; at < scores.length; at++) {
    if (!scores[at]) continue;
    const answered = weights === USER_FIRST && voices[at] === VOICE.user && voices[at + 1] === VOICE.assistant;
    const score = (scores[at] as number) + (answered ? REPLY_SHARE * (scores[at + 1] as number) : 0);
    // Whoever wrote the closest match of all, it is never buried.
    scores[at] = score * (at === best ? Math.max(...weights) : (weights[voices[at] as number] as number));
  }
}

/** The request says best what an exchange is about, but a summary is after what came of it. */
function promoteReplies(scores: Float32Array, voices: Uint8Array): void {
  for (let at = 1; at < scores.length; at++) {
    const [request, reply] = [scores[at - 1] as number, scores[at] as number];
    if (!reply || request <= reply || voices[at - 1] !== VOICE.user || voices[at] !== VOICE.assistant) continue;
    scores[at - 1] = reply;
    scores[at] = request;
  }
}

/** `segments` come oldest first. */
export function rank(segments: readonly Segment[], { words, phrases, seeks }: Query): Ranking {
  const pieces = new Pieces(segments);
  const { bases, total, voices } = pieces;
  const scores = new Float32Array(total);
  const held = { quoted: new Uint16Array(total), subject: new Uint16Array(total), frame: new Uint16Array(total) };
  const weights = words.map((word) => {
    if (word.kind === 'frame' && total > MANY_PIECES) return 0;
    const frequencies = pieces.frequenciesOf(word);
    const counts = held[word.kind];
    const weight = rarity(frequencies) * (word.kind === 'frame' ? FRAME_WEIGHT : 1);
    for (let at = 0; at < total; at++) {
      const frequency = frequencies[at] as number;
      if (!frequency) continue;
      (scores[at] as number) += weight * pieces.saturated(frequency, at);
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
  if (seeks === 'summary') promoteReplies(scores, voices);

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
      return { ...pieces.placeOf(key % PIECES_BOUND), score: Math.floor(key / PIECES_BOUND) / SCORE_STEPS };
    },
  };
}
