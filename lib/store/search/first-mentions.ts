import type { Match } from './find';
import type { Segment } from './segment';
import { termsOf } from './terms';
import { stem } from './word-forms';

/** Fixed, so that asking for more results leaves the first ones in their places. */
const COMPARED = 20;

/** Among the best matches, lifts those that bring up something new over those that go on about it. */
export function firstMentionsFirst(matches: Match[], segments: readonly Segment[]): Match[] {
  const seen = new Set<string>();
  const lifted = matches
    .slice(0, COMPARED)
    .sort((a, b) => segments.indexOf(a.segment) - segments.indexOf(b.segment) || a.piece - b.piece)
    .map((match) => {
      // A reply is full of new words, whatever it is about.
      if (match.hit.role !== 'user') return match;
      const before = seen.size;
      for (const { text } of termsOf(match.hit.text)) seen.add(stem(text));
      return { ...match, score: match.score * Math.sqrt(1 + seen.size - before) };
    });
  return [...lifted.sort((a, b) => b.score - a.score), ...matches.slice(COMPARED)];
}
