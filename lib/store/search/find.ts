import type { Message, Part, Role } from '../../conversation/model';
import { bestPassage, type Span } from './passage';
import { parseQuery } from './query';
import { type Candidate, rank } from './rank';
import { PIECE, type Segment, searchableText } from './segment';

export interface Hit {
  chat: string;
  version: string;
  messageId: string;
  role: Role;
  time?: number;
  /** Which part of the message holds the passage, and what kind of part that is. */
  part: number;
  source: Part['type'];
  name?: string;
  /** Where `text` starts in the part, and whether the part goes on after it. */
  offset: number;
  continues: boolean;
  text: string;
  marks: Span[];
}

export interface Found {
  hits: Hit[];
  /** A higher limit may give more. */
  more: boolean;
  /** No passage holds all the keywords, so these hold some of them. */
  loose: boolean;
}

export type MessageLoader = (wanted: { chat: string; version: string }[]) => Promise<(Message | undefined)[]>;

/** Candidates read beyond the limit, since closeness can lift one above those before it. */
const SPARE = 20;
const MAX_BATCH = 500;
/** Keywords are meant to stand together. The words of a question seldom do in its answer. */
const CLOSENESS_WEIGHTS = { keywords: 3, user: 0.3, assistant: 0.3 };

function field({ segment, piece }: Candidate, name: keyof typeof PIECE): number {
  return segment.pieces[piece * PIECE.fields + PIECE[name]] as number;
}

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
  const best = new Map<string, { hit: Hit; score: number }>();
  let read = 0;
  while (read < ranking.count && best.size <= limit && !signal?.aborted) {
    const length = Math.min(Math.max(limit + SPARE, Math.min(read, MAX_BATCH)), ranking.count - read);
    const candidates = Array.from({ length }, ranking.next);
    read += length;
    const keys = candidates.map((candidate) => {
      const { chat, versions } = candidate.segment;
      return { chat, version: versions.split(' ')[field(candidate, 'message')] as string };
    });
    // The slices of one long log would otherwise each load all of it.
    const wanted = [...new Map(keys.map((key) => [key.chat + key.version, key])).values()];
    const messages = new Map(
      (await load(wanted)).map((message, at) => [`${wanted[at]?.chat}${wanted[at]?.version}`, message]),
    );

    candidates.forEach((candidate, index) => {
      const { chat, version } = keys[index] as (typeof keys)[number];
      const message = messages.get(chat + version);
      const part = message?.parts[field(candidate, 'part')];
      if (!message || !part) return;
      const whole = searchableText(part);
      const start = field(candidate, 'start');
      const passage = bestPassage(whole.slice(start, field(candidate, 'end')), query, ranking.weights);
      if (!passage) return;
      const score = candidate.score + CLOSENESS_WEIGHTS[query.seeks] * passage.closeness;
      const key = `${chat} ${version} ${field(candidate, 'part')}`;
      if (score <= (best.get(key)?.score ?? 0)) return;
      const hit: Hit = {
        chat,
        version,
        messageId: message.id,
        role: message.role,
        time: message.time,
        part: field(candidate, 'part'),
        source: part.type,
        name: 'name' in part ? part.name : undefined,
        offset: start + passage.start,
        continues: /\S/.test(whole.slice(start + passage.end)),
        text: whole.slice(start + passage.start, start + passage.end),
        marks: passage.marks,
      };
      best.set(key, { hit, score });
    });
  }
  const hits = [...best.values()].sort((a, b) => b.score - a.score).map(({ hit }) => hit);
  return { hits: hits.slice(0, limit), more: hits.length > limit, loose: ranking.loose };
}
