/** A note on its way to one tab. It waits in session storage, so a killed worker loses nothing and the disk sees nothing. */
import { openBeside, type Tab } from '../chat/tab';
import type { NoteRow } from '../store/notes';
import type { ChatHandle } from '../store/preferences';
import { sessionMap, sweepClosedTabs } from '../store/session';
import type { Destination } from './destination';

export interface Delivery {
  /** Also the id of its row in `handoffs`, where the source is ordinary. */
  id: string;
  note: Omit<NoteRow, 'versions'>;
  draft: string;
  site: string;
  from: ChatHandle & { url: string; tabId?: number; messages: number };
  /** What the fresh chat should have in common with the old one. */
  expected: { temporary: boolean; account?: string; project?: string; modelLabel?: string };
  state: 'waiting' | 'inserted' | 'failed' | 'sent';
  /** The chat that it was sent in. Its key is `final` once the site has given it a real id. */
  sent?: { key: string; final: boolean };
}

/** By the id of the tab that was opened for it. */
export const deliveries = sessionMap<Delivery>('delivery');

const LOCK = 'deliveries';

export async function dispatch(delivery: Delivery, { url }: Pick<Destination, 'url'>, tab?: Tab): Promise<void> {
  await sweepClosedTabs(['delivery']);
  await navigator.locks.request(LOCK, async () => deliveries.set(await openBeside(url, tab), delivery));
}

/** A fast page can ask before `dispatch` has learned its tab's id. */
export function deliveryFor(tabId: number): Promise<Delivery | undefined> {
  return navigator.locks.request(LOCK, { mode: 'shared' }, () => deliveries.get(tabId));
}
