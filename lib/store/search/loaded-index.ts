/** Holds the index in memory while someone searches, and lets it go soon after. */
import { onTableChange } from '../changes';
import { segmentRows } from './indexer';
import type { Segment } from './segment';

const IDLE_MS = 30_000;
/** Up to this many chats are read straight from disk when the whole index is not loaded. */
const FEW_CHATS = 30;
/** Larger reads would hold the index twice, once as it arrives and once unpacked. */
const READ_AT_ONCE = 100;

let loaded: Promise<Segment[]> | undefined;
let outdated = false;
let release: ReturnType<typeof setTimeout> | undefined;

onTableChange(['searchIndex'], () => {
  outdated = true;
});

function oldestFirst(segments: Segment[]): Segment[] {
  return segments.sort((a, b) => a.time - b.time);
}

/** A segment's id names its content, so only new ids need reading. */
async function refresh(known: Segment[]): Promise<Segment[]> {
  const missing = new Set(await segmentRows.toCollection().primaryKeys());
  const segments = known.filter(({ id }) => missing.delete(id));
  const ids = [...missing];
  for (let first = 0; first < ids.length; first += READ_AT_ONCE) {
    for (const segment of await segmentRows.bulkGet(ids.slice(first, first + READ_AT_ONCE))) {
      if (segment) segments.push(segment);
    }
  }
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
