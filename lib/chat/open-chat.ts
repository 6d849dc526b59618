/** Turns what a tab says into the chat that every background feature works on. */
import { browser } from 'wxt/browser';
import type { Standing } from '../in-place/standing';
import { loadStanding } from '../in-place/store';
import type { Caller } from '../messaging/service';
import type { Limits } from '../meter/limits';
import { measure, type Reading } from '../meter/reading';
import { type Thresholds, thresholdsOf } from '../meter/thresholds';
import type { HistoryFault, SiteContext } from '../sites/background-contract';
import { type Site, siteAt } from '../sites/registry';
import { chatKey, NO_ACCOUNT } from '../store/chat-key';
import { type ChatIdentity, loadConversation } from '../store/chats';
import { type Counts, loadCounts } from '../store/counts';
import { loadPreferences, type Preferences } from '../store/preferences';
import { type ResolvedSettings, resolveSettings, type Settings } from '../store/settings';
import { loadLayers } from '../store/settings-store';
import { withDoubtedId } from './carried';
import { type ChatLimits, chatLimits } from './chat-limits';
import { type Found, findConversation } from './conversation-source';
import { type ChatMemory, memoryOf } from './memory';
import { privacyOf } from './privacy';
import type { Cause, TabView } from './protocol';
import { adoptStandIn, standInId } from './stand-in';
import { pageIn, type Tab } from './tab';
import { getHistory, lookUp } from './tab-fetch';

export interface OpenChat extends Found, ChatLimits {
  key: string;
  identity: ChatIdentity;
  /** Only an ordinary chat may be written to disk, or sent to a summarizer without a press. */
  ordinary: boolean;
  /** It is temporary, or may be, so its successor must be temporary too. */
  temporary: boolean;
  /** Nothing has shown yet whether it is temporary. */
  unproven: boolean;
  site: Site;
  tab: Tab;
  view: TabView;
  context: SiteContext;
  settings: Settings;
  settingSources: ResolvedSettings['sources'];
  thresholds: Thresholds;
  preferences: Preferences;
  counts: Counts;
  reading?: Reading;
  /** Present where Respool shortens the chat's requests. */
  inPlace?: Standing;
  fault?: HistoryFault;
  memory: ChatMemory;
}

async function countsFor(memory: ChatMemory, key: string, { family }: Limits): Promise<Counts> {
  if (memory.counts?.family !== family) {
    const byHash = await loadCounts(key, family);
    memory.counts = { family, byHash, savedSize: byHash.size };
  }
  return memory.counts.byHash;
}

function siteContext(view: TabView, tab: Tab, scope: string): SiteContext {
  const address = { tabId: tab.id, visit: view.visit, scope };
  return {
    url: new URL(view.url),
    place: view.place,
    account: view.account,
    get: (request) => getHistory(address, request),
    lookup: (request) => lookUp(address, request),
  };
}

async function open(given: TabView, tab: Tab, cause: Cause): Promise<OpenChat> {
  const site = await siteAt(new URL(given.url));
  const view = await withDoubtedId(given, site, tab.id);
  const { place } = view;
  const account = view.account.id ?? NO_ACCOUNT;
  const realId = place.provisional ? undefined : place.chatId;
  const chatId = realId ?? standInId(view);
  const key = chatKey(site.id, account, chatId);
  const context = siteContext(view, tab, `${site.id}/${account}${tab.incognito ? '/private' : ''}`);
  const { history } = site.module;
  // A private window shares nothing with an ordinary tab of the same chat.
  const memory = memoryOf(tab.incognito ? `private/${key}` : key);

  const found = await navigator.locks.request(`read:${key}`, async () => {
    if (realId && !memory.loaded) {
      memory.history = memory.saved = await loadConversation(key);
      memory.loaded = true;
    }
    return findConversation(memory, view, cause, {
      history: realId && history ? () => history(realId, context) : undefined,
      transcript: () => pageIn(tab.id).transcript(view.visit),
    });
  });
  const { conversation } = found;
  const privacy = realId ? await privacyOf({ site, key, chatId, tab, view, conversation }) : undefined;
  const temporary = privacy ? privacy !== 'kept' : Boolean(place.temporary);
  const ordinary = Boolean(realId) && !temporary && !tab.incognito;
  if (realId) await adoptStandIn(chatKey(site.id, account, standInId(view)), { key, ordinary }, view, conversation);

  const [layers, preferences, { limits: siteLimits, model, switched, planChoice }] = await Promise.all([
    loadLayers(),
    loadPreferences({ key, ordinary }),
    chatLimits(site, account, view.modelLabel, context, conversation),
  ]);
  const { values: settings, sources } = resolveSettings(
    { ...layers, chat: preferences.settings },
    { site: site.id, model },
  );
  const limits: Limits = settings.window
    ? { ...siteLimits, window: settings.window, source: 'user', plans: undefined }
    : siteLimits;
  const counts = await countsFor(memory, key, limits);
  const chat: OpenChat = {
    ...found,
    key,
    identity: { key, site: site.id, account, chatId, url: view.url },
    ordinary,
    temporary,
    unproven: privacy === 'unproven',
    site,
    tab,
    view,
    context,
    model,
    switched,
    planChoice,
    limits,
    settings,
    settingSources: sources,
    thresholds: thresholdsOf(limits, settings),
    preferences,
    counts,
    fault: memory.fault,
    memory,
  };
  const inPlace = await loadStanding(chat, siteLimits);
  if (inPlace)
    Object.assign(chat, { inPlace, limits: inPlace.limits, thresholds: thresholdsOf(inPlace.limits, settings) });
  const held = inPlace?.sent ?? conversation;
  chat.reading = held && measure(held, chat.limits, counts, { switched: Boolean(switched), total: view.tail.tokens });
  return chat;
}

/** The chat of the content script that is calling. The browser's word for its site counts, not the page's. */
export function callersChat(view: TabView, { url, tab }: Caller, cause: Cause = 'refresh'): Promise<OpenChat> {
  if (tab?.id === undefined || new URL(view.url).origin !== url.origin) throw new Error('Not allowed');
  return open(view, { ...tab, id: tab.id }, cause);
}

/** The chat that a tab shows now, for our own pages and for background work. */
export async function chatInTab(tabId: number): Promise<OpenChat> {
  const [view, tab] = await Promise.all([pageIn(tabId).view(), browser.tabs.get(tabId)]);
  return open(view, { ...tab, id: tabId }, 'refresh');
}
