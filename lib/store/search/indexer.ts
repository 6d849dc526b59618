import { hash } from '../../conversation/hash';
import type { Message } from '../../conversation/model';
import { branches, messageRows, unindexed } from '../chats';
import { db } from '../db';
import { PIECE, packMessages, type Segment, searchableText } from './segment';

export const segmentRows = db.table<Segment, string>('searchIndex');

/** A new turn repacks only the chat's last segment. At this size that is a few frames' work. */
const SEGMENT_CHARS = 250_000;
const READ_AT_ONCE = 200;

function isFull({ pieces }: Segment): boolean {
  let chars = 0;
  for (let at = 0; at < pieces.length; at += PIECE.fields) {
    chars += (pieces[at + PIECE.end] as number) - (pieces[at + PIECE.start] as number);
  }
  return chars >= SEGMENT_CHARS;
}

async function packFrom(chat: string, versions: string[], first: number): Promise<Segment> {
  const messages: Message[] = [];
  let chars = 0;
  while (chars < SEGMENT_CHARS && first + messages.length < versions.length) {
    const next = versions.slice(first + messages.length, first + messages.length + READ_AT_ONCE);
    for (const row of await messageRows.bulkGet(next.map((version) => [chat, version]))) {
      if (chars >= SEGMENT_CHARS) break;
      // A row is missing only if the chat was deleted meanwhile, and then the segment is never stored.
      const message = row?.message ?? { id: '', parent: null, role: 'system', parts: [] };
      messages.push(message);
      for (const part of message.parts) chars += searchableText(part).length;
    }
  }
  const packed = versions.slice(first, first + messages.length).join(' ');
  return { id: `${chat} ${hash(packed)}`, chat, versions: packed, ...packMessages(messages) };
}

/** Each segment is stored as soon as it is packed, and the mark goes last, so a killed worker resumes where it was. */
async function indexChat(chat: string, stamp: string): Promise<void> {
  const unlessOvertaken = (write: () => Promise<unknown>): Promise<boolean> =>
    db.transaction('rw', [segmentRows, unindexed], async () => {
      const current = (await unindexed.get(chat))?.stamp === stamp;
      if (current) await write();
      return current;
    });

  const [branch, old] = await Promise.all([branches.get(chat), segmentRows.where({ chat }).toArray()]);
  const versions = branch?.versions ?? [];
  const stale = new Set(old.map(({ id }) => id));
  const finish = (): Promise<unknown> => Promise.all([segmentRows.bulkDelete([...stale]), unindexed.delete(chat)]);
  for (let first = 0; first < versions.length; ) {
    const kept = old.find((segment) => {
      if (!segment.versions.startsWith(versions[first] as string)) return false;
      const end = first + segment.versions.split(' ').length;
      return versions.slice(first, end).join(' ') === segment.versions && (end === versions.length || isFull(segment));
    });
    const segment = kept ?? (await packFrom(chat, versions, first));
    stale.delete(segment.id);
    first += segment.versions.split(' ').length;
    if (kept) continue;
    const last = first === versions.length;
    const written = await unlessOvertaken(() => Promise.all([segmentRows.put(segment), last && finish()]));
    if (last || !written) return;
  }
  await unlessOvertaken(finish);
}

let running: Promise<void> | undefined;

/** Resolves once no chat is waiting to be indexed. */
export function indexPending(): Promise<void> {
  running ??= (async () => {
    for (let next = await unindexed.limit(1).first(); next; next = await unindexed.limit(1).first()) {
      await indexChat(next.chat, next.stamp);
    }
  })().finally(() => {
    running = undefined;
  });
  return running;
}
