/** Turns what the index points at into text. */
import type { Message, Part, Role } from '../../conversation/model';
import type { Passage, Span } from './passage';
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
  /** A standing instruction or preference that bears on the question, and may share no word with it. */
  standing?: true;
}

export type MessageLoader = (wanted: { chat: string; version: string }[]) => Promise<(Message | undefined)[]>;

export interface Place {
  segment: Segment;
  piece: number;
}

export interface Piece {
  /** The same for all slices of one part. */
  key: string;
  text: string;
  hit(passage: Omit<Passage, 'closeness'>): Hit;
}

export function field({ segment, piece }: Place, name: keyof typeof PIECE): number {
  return segment.pieces[piece * PIECE.fields + PIECE[name]] as number;
}

/** Leaves out the pieces of messages that were deleted meanwhile. */
export async function readPieces<T extends Place>(places: T[], load: MessageLoader): Promise<(T & Piece)[]> {
  const keys = places.map((place) => {
    const { chat, versions } = place.segment;
    return { chat, version: versions.split(' ')[field(place, 'message')] as string };
  });
  // The slices of one long log would otherwise each load all of it.
  const wanted = [...new Map(keys.map((key) => [key.chat + key.version, key])).values()];
  const messages = new Map(
    (await load(wanted)).map((message, at) => [`${wanted[at]?.chat}${wanted[at]?.version}`, message]),
  );
  return places.flatMap((place, index) => {
    const { chat, version } = keys[index] as (typeof keys)[number];
    const message = messages.get(chat + version);
    const part = message?.parts[field(place, 'part')];
    if (!message || !part) return [];
    const whole = searchableText(part);
    const from = field(place, 'start');
    return {
      ...place,
      key: `${chat} ${version} ${field(place, 'part')}`,
      text: whole.slice(from, field(place, 'end')),
      hit: ({ start, end, marks }) => ({
        chat,
        version,
        messageId: message.id,
        role: message.role,
        time: message.time,
        part: field(place, 'part'),
        source: part.type,
        name: 'name' in part ? part.name : undefined,
        offset: from + start,
        continues: /\S/.test(whole.slice(from + end)),
        text: whole.slice(from + start, from + end),
        marks,
      }),
    } satisfies T & Piece;
  });
}
