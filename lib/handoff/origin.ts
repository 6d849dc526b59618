/** What a fresh chat's marker shows, and the way back. The page never learns the original's address. */
import { browser } from 'wxt/browser';
import type { OpenChat } from '../chat/open-chat';
import { focusTab, openBeside, refreshTabs, type Tab } from '../chat/tab';
import { spokenText } from '../conversation/model';
import { t } from '../i18n';
import { estimateTokens } from '../meter/tokens';
import { parseNote } from '../note/parse-note';
import { chats } from '../store/chats';
import { tryWrite } from '../store/disk-fault';
import { handoffs, openingNote } from '../store/notes';
import { updatePreferences } from '../store/preferences';
import { type Delivery, deliveries } from './delivery';
import { firstQuestion } from './opening';

export interface Marker {
  messages: number;
  summary: string;
  tokensBefore?: number;
  tokensAfter: number;
  /** Still to attach. */
  files: string[];
  /** False for a note that was pasted by hand. */
  linked: boolean;
}

type Original = Pick<Delivery['from'], 'url' | 'tabId' | 'ordinary'>;

async function originOf({ key, tab }: OpenChat): Promise<{ note: Delivery['note']; from: Original } | undefined> {
  const delivery = await deliveries.get(tab.id);
  if (delivery?.sent?.key === key) return delivery;
  const note = await openingNote(key);
  const url = note && (await chats.get(note.chat))?.url;
  return note && url ? { note, from: { url, ordinary: true } } : undefined;
}

/** For a chat whose first message is a note. The summary is the one that was sent, with the user's edits. */
export async function markerOf(chat: OpenChat): Promise<Marker | undefined> {
  const messages = chat.conversation?.messages ?? [];
  const opening = firstQuestion(messages);
  const text = opening ? spokenText(opening) : '';
  const sent = parseNote(text);
  if (!sent) return undefined;
  const origin = await originOf(chat);
  const attached = messages.flatMap(({ parts }) => parts.flatMap((part) => ('name' in part ? [part.name] : [])));
  return {
    messages: sent.messages,
    summary: sent.summary,
    tokensBefore: origin?.note.tokensBefore,
    tokensAfter: estimateTokens(text, chat.limits.family),
    files: origin?.note.files.filter((name) => !attached.includes(name)) ?? [],
    linked: origin !== undefined,
  };
}

/** A tab that shows the original. Any temporary chat may have its address, so only its own tab counts for one. */
async function tabShowing({ url, tabId, ordinary }: Original): Promise<number | undefined> {
  const tabs = (await browser.tabs.query({})).filter((tab) => tab.url === url);
  const own = tabs.find(({ id }) => id === tabId);
  // The practice chat's address is hidden from us, like that of any page without a host permission.
  const unseen = url.startsWith(browser.runtime.getURL('/')) && tabId !== undefined;
  if (unseen) return (await browser.tabs.get(tabId).catch(() => undefined))?.id;
  return (own ?? (ordinary ? tabs[0] : undefined))?.id;
}

/** Throws when there is no way back. */
export async function requireOriginal(from: Original): Promise<void> {
  if ((await tabShowing(from)) === undefined && !(from.ordinary && from.url)) {
    throw new Error(t('The original chat was not saved, and its tab has been closed.'));
  }
}

async function returnTo(from: Original, beside: Tab): Promise<void> {
  await requireOriginal(from);
  const tabId = await tabShowing(from);
  if (tabId === undefined || !(await focusTab(tabId))) await openBeside(from.url, beside);
}

export async function openOriginal(chat: OpenChat): Promise<void> {
  const origin = await originOf(chat);
  if (!origin) throw new Error(t('The original chat is no longer in the library.'));
  await returnTo(origin.from, chat.tab);
}

/** Forgets a handoff whose note has been taken out of the composer. The note stays in the library. */
export async function undoHandoff({ id, from }: Delivery, tab: Tab): Promise<void> {
  await deliveries.delete(tab.id);
  await tryWrite(async () => {
    await handoffs.delete(id);
    await updatePreferences(from, ({ continued }) => (continued?.handoff === id ? { continued: undefined } : {}));
  });
  if (from.tabId !== undefined) void refreshTabs([from.tabId]);
  await returnTo(from, tab);
}
