/**
 * "Always give prices in euros" bears on "Which hotel should I book?" and shares no word with it. It does share words
 * with what the chat says about hotels, so a rule is weighed by its words in the question and in the best matches.
 */
import type { Match } from './find';
import { field, type Hit, type MessageLoader, type Place, readPieces } from './hit';
import { Pieces, rarity } from './pieces';
import { parseQuery, type Query, type Word } from './query';
import { PIECE, type Segment, VOICE } from './segment';
import { standingSentences } from './standing-sentences';

/** The matches that show what the subject's words are. */
const EXAMPLES = 5;
const EXAMPLE_WEIGHT = 2;
/** A chat's newest rules, so that a query's time has a bound. */
const MAX_RULES = 24;
/** What a rule needs when it has no word of the question. */
const LEAST_BEARING = 0.4;
/** The matches that stay ahead of the rules. */
const LEADING = 3;

function ruleMessagesIn(segments: readonly Segment[]): Place[] {
  return segments
    .flatMap((segment) =>
      Array.from({ length: segment.pieces.length / PIECE.fields }, (_, piece) => ({ segment, piece })),
    )
    .filter((place) => field(place, 'voice') === VOICE.rule)
    .slice(-MAX_RULES);
}

function keyOf({ patterns }: Word): string {
  return String(patterns.map(({ root }) => root));
}

/** Puts the instruction and the preference that bear most on a question near the top. They come from the best match's chat. */
export async function withStandingRules(
  matches: Match[],
  { segments, query, load }: { segments: readonly Segment[]; query: Query; load: MessageLoader },
): Promise<Hit[]> {
  const own = segments.filter(({ chat }) => chat === matches[0]?.segment.chat);
  const pieces = new Pieces(own);
  const examples = matches
    .filter(({ segment }) => own.includes(segment))
    .slice(0, EXAMPLES)
    .flatMap((match) => [pieces.numberOf(match), pieces.numberOf(match) + (match.hit.role === 'user' ? 1 : -1)]);
  const asked = new Set(query.words.filter(({ kind }) => kind === 'subject').map(keyOf));
  // Rules have many words in common.
  const known = new Map<string, { weight: number; uses: number[] }>();
  const lookUp = (word: Word): { weight: number; uses: number[] } => {
    const frequencies = pieces.frequenciesOf(word);
    return { weight: rarity(frequencies), uses: examples.map((at) => pieces.saturated(frequencies[at] ?? 0, at)) };
  };
  const bearingOf = (word: Word, rule: number): number => {
    const exactly = JSON.stringify(word.patterns);
    const { weight, uses } = known.get(exactly) ?? lookUp(word);
    known.set(exactly, { weight, uses });
    const others = uses.filter((_, index) => examples[index] !== rule);
    const shown = others.reduce((sum, use) => sum + use, 0) / (others.length || 1);
    return (asked.has(keyOf(word)) ? Math.max(1, weight) : 0) + EXAMPLE_WEIGHT * weight * shown;
  };

  const best = new Map<string, { key: string; bearing: number; hit: Hit }>();
  for (const piece of await readPieces(ruleMessagesIn(own), load)) {
    for (const { kind, text } of standingSentences(piece.text)) {
      const words = parseQuery(text).words.filter((word) => word.kind !== 'frame');
      const total = words.reduce((sum, word) => sum + bearingOf(word, pieces.numberOf(piece)), 0);
      const bearing = total / Math.sqrt(words.length || 1) / Math.log(pieces.total);
      const applies = bearing >= LEAST_BEARING || words.some((word) => asked.has(keyOf(word)));
      if (!applies || bearing < (best.get(kind)?.bearing ?? 0)) continue;
      const start = piece.text.indexOf(text);
      const hit = piece.hit({ start, end: start + text.length, marks: [] });
      best.set(kind, { key: piece.key, bearing, hit: { ...hit, standing: true } });
    }
  }
  const rules = [...best.values()].sort((a, b) => b.bearing - a.bearing);
  const ordered = [...matches.slice(0, LEADING), ...rules, ...matches.slice(LEADING)];
  return ordered.filter(({ key }, at) => ordered.findIndex((other) => other.key === key) === at).map(({ hit }) => hit);
}
