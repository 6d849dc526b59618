/** A note on its way to one tab. It waits in session storage, so a killed worker loses nothing and the disk sees nothing. */
import { browser } from 'wxt/browser';
import { openBeside, type Tab } from '../chat/tab';
import { connectTab } from '../messaging/client';
import type { ArrivalService } from '../page/receive';
import type { NoteRow } from '../store/notes';
import type { ChatHandle } from '../store/preferences';
import { sessionMap } from '../store/session';
import { sweepClosedTabs, tabMap } from '../store/tab-map';
import type { Destination } from './destination';

export interface Delivery {
  /** Also the id of its row in `handoffs`, where the source is ordinary. */
  id: string;
  note: Omit<NoteRow, 'versions'>;
  draft: string;
  site: string;
  from: ChatHandle & { url: string; tabId?: number; messages: number };
  /** What the fresh chat should have in common with the old one. */
  expected: { temporary: boolean; unproven?: boolean; account?: string; project?: string; modelLabel?: string };
  state: 'waiting' | 'inserted' | 'failed' | 'sent';
  /** The chat that it was sent in. Its key is `final` once the site has given it a real id. */
  sent?: { key: string; final: boolean };
}

/** By the id of the tab that was opened for it. */
export const deliveries = tabMap<Delivery>('delivery');

const LOCK = 'deliveries';

/** By delivery id, while its tab is being opened: the tabs that were there before. */
const openings = sessionMap<number[]>('opening');

/** The tab that an interrupted dispatch opened, if it got that far. */
async function orphan(before: number[], url: string, beside?: Tab): Promise<number | undefined> {
  for (const { id, pendingUrl, url: shown } of await browser.tabs.query({ windowId: beside?.windowId })) {
    const isNew = id !== undefined && !before.includes(id) && (pendingUrl ?? shown) === url;
    if (isNew && !(await deliveries.get(id))) return id;
  }
  return undefined;
}

/** Opens one tab for a delivery, however often it is called: the worker may be killed at any line, and asked again. */
export async function dispatch(delivery: Delivery, { url }: Pick<Destination, 'url'>, tab?: Tab): Promise<void> {
  await sweepClosedTabs();
  await navigator.locks.request(LOCK, async () => {
    if ((await deliveries.values()).some(({ id }) => id === delivery.id)) return;
    const before = await openings.get(delivery.id);
    const adopted = before && (await orphan(before, url, tab));
    if (!before)
      await openings.set(
        delivery.id,
        (await browser.tabs.query({})).flatMap(({ id }) => id ?? []),
      );
    await deliveries.set(adopted ?? (await openBeside(url, tab)), delivery);
    await openings.delete(delivery.id);
    // It may have asked for its note already, and been told that there is none.
    if (adopted) void Promise.allSettled([connectTab<ArrivalService>('arrival', adopted).claim()]);
  });
}

/** A fast page can ask before `dispatch` has learned its tab's id. */
export function deliveryFor(tabId: number): Promise<Delivery | undefined> {
  return navigator.locks.request(LOCK, { mode: 'shared' }, () => deliveries.get(tabId));
}
