import type { ChatPage } from './chat-page';
import { readTurns, turnElements } from './read-turns';
import { scrollerOf } from './scroller';
import { waitFor } from './wait';

const MOUNT_WAIT_MS = 250;
const LOAD_WAIT_MS = 2500;

/**
 * Scrolls from the end of the chat to its top, so that the page shows every turn once, and then back to the end.
 * True if the top was reached with no gap. Whether that is the start of the chat, only the user can tell.
 */
export async function scrollThrough(
  page: ChatPage,
  progress: (turns: number) => void,
  signal: AbortSignal,
): Promise<boolean> {
  const { visit, layout } = page;
  const first = (): HTMLElement | undefined => layout && turnElements(layout)[0]?.element;
  const start = first();
  if (!visit || !start) return false;
  const scroller = scrollerOf(start);
  const going = (): boolean => !signal.aborted && page.visit === visit;
  const scrollBy = async (distance: number): Promise<boolean> => {
    const { scrollTop: top, scrollHeight } = scroller;
    const element = first();
    const text = element?.textContent;
    scroller.scrollBy({ top: distance, behavior: 'instant' });
    const moved = Math.abs(scroller.scrollTop - top) >= 1;
    // Older turns may load without mounting, which only makes the list taller.
    const changed = (): boolean =>
      first() !== element || element?.textContent !== text || (!moved && scroller.scrollHeight !== scrollHeight);
    return (
      (await waitFor(
        changed,
        moved || distance > 0 ? MOUNT_WAIT_MS : LOAD_WAIT_MS,
        distance > 0 ? page.signal : signal,
      )) || moved
    );
  };

  // Rows change height as they mount, so the end moves.
  const toEnd = async (): Promise<void> => {
    for (let tries = 5; tries && page.visit === visit && (await scrollBy(scroller.scrollHeight)); ) tries--;
  };

  await toEnd();
  let turns = visit.transcript().turns;
  for (let moving = true; moving && going(); ) {
    // The oldest mounted turn comes into view, so it is still there to join what mounts above it.
    const above = (first()?.getBoundingClientRect().top ?? 0) - Math.max(0, scroller.getBoundingClientRect().top);
    moving = await scrollBy(Math.min(above - scroller.clientHeight / 2, -scroller.clientHeight / 3));
    if (!going()) break;
    turns = visit.transcript().turns;
    progress(turns.length);
  }
  const reachedTop = going() && layout !== undefined && turns[0]?.text === readTurns(layout).turns[0]?.text;
  await toEnd();
  await page.ask('refresh');
  return reachedTop;
}
