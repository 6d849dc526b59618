/** Holds the index in memory while someone searches, and lets it go soon after. */
import { onTableChange } from '../changes';
import { segmentRows } from './indexer';
import type { Segment } from './segment';

const IDLE_MS = 30_000;
/** Up to this many chats are read straight from disk when the whole index is not loaded. */
const FEW_CHATS = 30;
/** Larger reads would hold the index twice, once as it arrives and once unpacked. */
const READ_AT_ONCE = 50;
/** The browser reads the next rows from disk while the worker unpacks the last. */
const READERS = 4;

let loaded: Promise<Segment[]> | undefined;
let outdated = false;
let release: ReturnType<typeof setTimeout> | undefined;

onTableChange(['searchIndex'], () => {
  outdated = true;
});

function oldestFirst(segments: Segment[]): Segment[] {
  return segments.sort((a, b) => a.time - b.time || (a.id < b.id ? -1 : 1));
}

/** A segment's id names its content, so only new ids need reading. */
async function refresh(known: Segment[]): Promise<Segment[]> {
  const missing = new Set(await segmentRows.toCollection().primaryKeys());
  const segments = known.filter(({ id }) => missing.delete(id));
  const ids = [...missing];
  const read = async (): Promise<void> => {
    while (ids.length) {
      for (const segment of await segmentRows.bulkGet(ids.splice(0, READ_AT_ONCE))) if (segment) segments.push(segment);
    }
  };
  await Promise.all(Array.from({ length: READERS }, read));
  return oldestFirst(segments);
}

/** The index of these chats, or of all, oldest first. */
export async function segmentsOf(chats?: ReadonlySet<string>): Promise<Segment[]> {
  if (!loaded && chats && chats.size <= FEW_CHATS) {
    return oldestFirst(
      await segmentRows
        .where('chat')
        .anyOf([...chats])
        .toArray(),
    );
  }
  if (!loaded || outdated) {
    outdated = false;
    loaded = (loaded ?? Promise.resolve([])).then(refresh);
    loaded.catch(() => {
      loaded = undefined;
    });
  }
  clearTimeout(release);
  release = setTimeout(() => {
    loaded = undefined;
  }, IDLE_MS);
  const segments = await loaded;
  return chats ? segments.filter(({ chat }) => chats.has(chat)) : segments;
}
