/** Which chat a review is of. Only its tab's view is kept, in session storage; the messages are read again when needed. */
import { browser } from 'wxt/browser';
import { callersChat, type OpenChat } from '../../chat/open-chat';
import type { TabView } from '../../chat/protocol';
import { openBeside, pageIn, type Tab } from '../../chat/tab';
import { isVisible } from '../../conversation/model';
import { t } from '../../i18n';
import { sweepClosedTabs, tabMap } from '../../store/tab-map';
import { requireMessages } from '../note-request';

export interface Source {
  view: TabView;
  tab: Tab;
}

export interface ReviewedChat extends OpenChat {
  /** Its tab still shows it. */
  live: boolean;
}

/** By the id of the review's tab. */
const sources = tabMap<Source>('review');

const LOCK = 'reviews';

async function openPage(beside: Tab): Promise<number> {
  const url = browser.runtime.getURL('/review.html');
  if (!beside.incognito || import.meta.env.FIREFOX) return openBeside(url, beside);
  // Chrome shows no extension page in a private window.
  const id = (await browser.windows.create({ url, incognito: false }))?.tabs?.[0]?.id;
  if (id === undefined) throw new Error(t('The review could not be opened.'));
  return id;
}

export async function openReview(chat: OpenChat): Promise<void> {
  requireMessages(chat);
  const { view, tab } = chat;
  const source = { tab, view: { ...view, tail: { ...view.tail, turns: [], streaming: false } } };
  await sweepClosedTabs();
  await navigator.locks.request(LOCK, async () => sources.set(await openPage(tab), source));
}

export async function sourceOf(reviewTab: number | undefined): Promise<Source> {
  // A fast page can ask before `openReview` has learned its tab's id.
  const source = await navigator.locks.request(LOCK, { mode: 'shared' }, () => sources.get(reviewTab ?? -1));
  if (!source) throw new Error(t('This review has ended. Open a chat and press “Review first” there.'));
  return source;
}

/** The chat as its tab shows it now, else as the worker or the store last had it. Undefined when neither has it. */
export async function reviewedChat({ view, tab }: Source): Promise<ReviewedChat | undefined> {
  const [shown, now] = await Promise.all([
    pageIn(tab.id)
      .view()
      .catch(() => undefined),
    browser.tabs.get(tab.id).catch(() => undefined),
  ]);
  const { chatId } = view.place;
  const live =
    shown !== undefined &&
    shown.account.id === view.account.id &&
    (chatId === undefined
      ? shown.visit === view.visit && shown.fromStart === view.fromStart
      : shown.place.chatId === chatId);
  const caller = { url: new URL(view.url), tab: now ?? tab };
  const chat = await callersChat(live ? shown : view, caller).catch(() => undefined);
  return chat?.conversation?.messages.some(isVisible) ? { ...chat, live } : undefined;
}
