/** Whether a site keeps a chat, from all that its address, page and history have said of it. */
import type { Conversation } from '../conversation/model';
import type { Site } from '../sites/registry';
import { chats } from '../store/chats';
import { adoptPreferences, preferenceRows } from '../store/preferences';
import { sessionMap } from '../store/session';
import type { TabView } from './protocol';
import { pageIn, type Tab } from './tab';

/** `unproven`: only the history could tell, and it has not been read. Such a chat is treated as temporary. */
export type Privacy = 'kept' | 'temporary' | 'unproven';

interface Evidence {
  site: Site;
  key: string;
  chatId: string;
  tab: Tab;
  view: TabView;
  conversation?: Conversation;
}

/** A site soon stops serving a temporary chat's history, and its marks come and go. This outlasts both, and the worker. */
const verdicts = sessionMap<Privacy>('privacy');

async function isOnDisk({ site, chatId, key }: Evidence): Promise<boolean> {
  return Boolean((await chats.get({ site: site.id, chatId })) ?? (await preferenceRows.get(key)));
}

async function isShownToBeKept(evidence: Evidence): Promise<boolean> {
  const { conversation, view, tab, chatId } = evidence;
  // A temporary chat begins at a marked address, and a site's sidebar never lists one.
  if (conversation?.temporary === false || (view.beganNew && view.fromStart)) return true;
  if (await isOnDisk(evidence)) return true;
  return pageIn(tab.id)
    .lists(chatId)
    .catch(() => false);
}

/** Undefined where there is nothing to remember. */
async function weigh(evidence: Evidence, earlier: Privacy | undefined): Promise<Privacy | undefined> {
  const { site, view, conversation } = evidence;
  if (earlier === 'temporary' || conversation?.temporary) return 'temporary';
  if (view.place.temporary) {
    // A mark in the page can be left over from another chat, and must not stick to this one.
    return view.tail.turns.length && !(await isOnDisk(evidence)) ? 'temporary' : earlier;
  }
  if (earlier === 'kept' || !site.module.historyTellsTemporary) return earlier;
  return (await isShownToBeKept(evidence)) ? 'kept' : 'unproven';
}

/** For a chat with a real id. */
export async function privacyOf(evidence: Evidence): Promise<Privacy> {
  const { site, key, chatId, tab, view } = evidence;
  // Not the chat's key, whose account the page may fail to name.
  const name = `${site.id}/${chatId}`;
  const own = tab.incognito ? `private/${name}` : name;
  const earlier = await verdicts.get(own);
  const verdict = await weigh(evidence, earlier);
  // What was chosen meanwhile goes to disk, unless a private window may have added to it.
  if (earlier === 'unproven' && verdict === 'kept' && !(await verdicts.get(`private/${name}`))) {
    await adoptPreferences(key, { key, ordinary: true });
  }
  if (verdict && verdict !== earlier) await verdicts.set(own, verdict);
  return view.place.temporary ? 'temporary' : (verdict ?? 'kept');
}
