/**
 * Any page can embed `picker.html`. So the frame gets nothing without a ticket, which only our content script can ask
 * for, and which holds for its own tab until the picker closes.
 */
import { callersChat } from '../chat/open-chat';
import type { TabView } from '../chat/protocol';
import type { Destination } from '../handoff/destination';
import { t } from '../i18n';
import { type Client, connectTab } from '../messaging/client';
import { type Caller, defineService } from '../messaging/service';
import { estimateTokens } from '../meter/tokens';
import { recallOffer } from '../note/prompts';
import type { PickerHostService } from '../page/recall/picker-frame';
import type { ShortcutService } from '../page/recall/watch';
import { type ChatRow, chats } from '../store/chats';
import { openingNote } from '../store/notes';
import { segmentsOf } from '../store/search/loaded-index';
import { chatsIn, type SearchRequest, type SearchScope } from '../store/search/search';
import { sweepClosedTabs, tabMap } from '../store/tab-map';
import { type AskedItem, askedItem } from './asked-item';
import { quoteNote } from './quote';
import { searchFor } from './service';
import { referenceNote, storedChat } from './stored-chat';
import { byTitle } from './title-match';

interface Session extends Pick<Destination, 'limits' | 'thresholds'> {
  ticket: string;
  chat: { key: string; project?: string };
  /** The words of the `recall:` line whose button was pressed. */
  ask?: string;
  /** What tells the model that it may write such lines. */
  offer: string;
}

export interface PickerStart extends Pick<Session, 'chat' | 'ask' | 'offer'> {
  scope: SearchScope;
  sites: string[];
  item?: AskedItem;
}

const RECENT_CHATS = 20;

const sessions = tabMap<Session>('picker');

export const pickerDoorService = defineService('picker-door', 'page', {
  async open({ view, ask }: { view: TabView; ask?: string }, caller: Caller): Promise<string> {
    const { key, tab, conversation, limits, thresholds } = await callersChat(view, caller);
    const chat = { key, project: conversation?.project };
    const ticket = crypto.randomUUID();
    await sweepClosedTabs();
    await sessions.set(tab.id, {
      ticket,
      chat,
      ask,
      limits,
      thresholds,
      offer: recallOffer(conversation?.messages ?? []),
    });
    return ticket;
  },
});

interface Admitted extends Session {
  tabId: number;
  caller: Caller;
  host: Client<PickerHostService>;
}

/** The ticket is read from the frame's address as the browser reports it. */
function admitting<Input, Result>(method: (input: Input, session: Admitted) => Result) {
  return async (input: Input, caller: Caller): Promise<Awaited<Result>> => {
    const tabId = caller.tab?.id ?? -1;
    const session = await sessions.get(tabId);
    if (session?.ticket !== caller.url.searchParams.get('ticket')) {
      throw new Error(t('To bring in a past chat, type @@ in the message box.'));
    }
    return await method(input, {
      ...session,
      tabId,
      caller,
      host: connectTab<PickerHostService>('picker-host', tabId),
    });
  };
}

export const pickerService = defineService('picker', 'extension', {
  start: admitting(async (_: undefined, { chat, ask, offer }): Promise<PickerStart> => {
    const [item, linked, sites] = await Promise.all([
      ask ? askedItem(chat.key, ask) : undefined,
      openingNote(chat.key),
      chats.orderBy('site').uniqueKeys(),
    ]);
    const scope: SearchScope = ask && linked ? { within: 'chain', chat: chat.key } : { within: 'all' };
    return { chat, ask, offer, item, scope, sites: sites as string[] };
  }),
  typed: admitting((_: undefined, { host }) => host.typed()),
  warm: admitting(async (_: undefined) => void (await segmentsOf())),
  search: admitting((request: SearchRequest, { caller }) => searchFor(request, caller)),

  /** The other chats that were opened last, or those with these words in their titles. */
  chats: admitting(async ({ text, scope }: Omit<SearchRequest, 'limit'>, { chat }): Promise<ChatRow[]> => {
    const [within, rows] = await Promise.all([chatsIn(scope), chats.toArray()]);
    const others = rows.filter(({ key }) => key !== chat.key && (!within || within.has(key)));
    others.sort((a, b) => b.openedAt - a.openedAt);
    return text.trim() ? byTitle(others, text) : others.slice(0, RECENT_CHATS);
  }),
  note: admitting(async (key: string, room) => {
    const chat = await storedChat(key);
    return quoteNote({ ...chat.row, time: chat.row.openedAt }, await referenceNote(chat, room));
  }),
  cost: admitting((text: string, { limits }) => ({
    tokens: estimateTokens(text, limits.family),
    fits: text.length <= (limits.composerLimit ?? text.length),
  })),

  /** Without a text, it only closes. */
  finish: admitting(async (text: string | undefined, { tabId, host }) => {
    await sessions.delete(tabId);
    await (text ? host.insert(text) : host.close());
  }),
});

export async function openPickerByShortcut(tabId: number): Promise<void> {
  // Most tabs have no content script to answer.
  await Promise.allSettled([connectTab<ShortcutService>('picker-shortcut', tabId).open()]);
}
