/**
 * Turns that were on the page before the address had an id may be a chat that was just saved, or the one that was left
 * while a saved one loads. Where only the page can be read, the id counts as provisional until that is clear.
 */
import type { Site } from '../sites/registry';
import { chats } from '../store/chats';
import { CARRY_DOUBT_MS, type TabView } from './protocol';
import { pageIn } from './tab';

/** By tab id. */
const timers = new Map<number, ReturnType<typeof setTimeout>>();

/** An idle page asks nothing by itself. `view` makes it look, even while hidden. */
function askAgain(tabId: number, delay: number): void {
  const ask = async (): Promise<void> => {
    timers.delete(tabId);
    await pageIn(tabId).view();
    await pageIn(tabId).refresh();
  };
  clearTimeout(timers.get(tabId));
  timers.set(
    tabId,
    setTimeout(() => ask().catch(() => {}), delay),
  );
}

async function isInDoubt(site: Site, chatId: string, carriedAt: number, tabId: number): Promise<boolean> {
  const left = carriedAt + CARRY_DOUBT_MS - Date.now();
  if (left > 0) {
    askAgain(tabId, left);
    return true;
  }
  // A chat that was stored before the move was not just saved, however long it takes to load.
  return ((await chats.get({ site: site.id, chatId }))?.openedAt ?? carriedAt) < carriedAt;
}

export async function withDoubtedId(view: TabView, site: Site, tabId: number): Promise<TabView> {
  const { place, carriedAt } = view;
  if (site.module.history || carriedAt === undefined || place.chatId === undefined) return view;
  return (await isInDoubt(site, place.chatId, carriedAt, tabId))
    ? { ...view, place: { ...place, provisional: true } }
    : view;
}
