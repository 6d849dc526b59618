import { firstMentionsFirst } from './first-mentions';
import { type Hit, type MessageLoader, type Piece, readPieces } from './hit';
import { bestPassage } from './passage';
import { parseQuery } from './query';
import { type Candidate, rank } from './rank';
import type { Segment } from './segment';
import { withStandingRules } from './standing-rules';

export interface Found {
  hits: Hit[];
  /** A higher limit may give more. */
  more: boolean;
  /** No passage holds all the keywords, so these hold some of them. */
  loose: boolean;
}

export interface Match extends Candidate, Pick<Piece, 'key' | 'text'> {
  hit: Hit;
}

/** Candidates read beyond the limit, since closeness can lift one above those before it. */
const SPARE = 20;
const MAX_BATCH = 500;
/** Keywords are meant to stand together. The words of a question do so less often in its answer. */
const CLOSENESS_WEIGHTS = { keywords: 3, question: 1 };

/**
 * The best passages, one a part. The index does not know where words stand, so a quoted phrase is checked in the text
 * of each candidate in turn, until there are enough or `signal` is aborted.
 */
export async function find(
  segments: readonly Segment[],
  text: string,
  { limit, load, signal }: { limit: number; load: MessageLoader; signal?: AbortSignal },
): Promise<Found> {
  const query = parseQuery(text);
  const ranking = rank(segments, query);
  const closenessWeight = CLOSENESS_WEIGHTS[query.seeks === 'keywords' ? 'keywords' : 'question'];
  const best = new Map<string, Match>();
  let read = 0;
  while (read < ranking.count && best.size <= limit && !signal?.aborted) {
    const length = Math.min(Math.max(limit + SPARE, Math.min(read, MAX_BATCH)), ranking.count - read);
    read += length;
    for (const piece of await readPieces(Array.from({ length }, ranking.next), load)) {
      const passage = bestPassage(piece.text, query, ranking.weights);
      if (!passage) continue;
      const score = piece.score + closenessWeight * passage.closeness;
      if (score > (best.get(piece.key)?.score ?? 0)) best.set(piece.key, { ...piece, score, hit: piece.hit(passage) });
    }
  }
  let matches = [...best.values()].sort((a, b) => b.score - a.score);
  if (query.seeks === 'order') matches = firstMentionsFirst(matches, segments);
  const hits =
    query.seeks === 'present' && !query.phrases.length
      ? await withStandingRules(matches, { segments, query, load })
      : matches.map(({ hit }) => hit);
  return { hits: hits.slice(0, limit), more: hits.length > limit, loose: ranking.loose };
}
