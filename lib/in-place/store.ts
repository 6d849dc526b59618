import type { OpenChat } from '../chat/open-chat';
import type { Limits } from '../meter/limits';
import { db } from '../store/db';
import { tryWrite } from '../store/disk-fault';
import type { ChatHandle } from '../store/preferences';
import { sessionMap } from '../store/session';
import { handleOf } from '../summarizers/chat/order';
import { IN_PLACE_APPS } from './apps';
import { type Compaction, NO_COMPACTION } from './record';
import { type Standing, standingOf } from './standing';

const rows = db.table<Compaction & { chat: string }, string>('compactions');
const unstored = sessionMap<Compaction>('compactions');

export async function loadCompaction({ key, ordinary }: ChatHandle): Promise<Compaction> {
  return (await unstored.get(key)) ?? (ordinary ? await rows.get(key) : undefined) ?? NO_COMPACTION;
}

/** On a full disk, the chat goes on from the session's memory. */
export async function saveCompaction({ key, ordinary }: ChatHandle, record: Compaction): Promise<void> {
  const written = ordinary && (await tryWrite(() => rows.put({ ...record, chat: key })));
  await (written ? unstored.delete(key) : unstored.set(key, record));
}

/** Undefined where Respool cannot shorten requests. `stated` are the limits before the user's own window. */
export async function loadStanding(chat: OpenChat, stated: Limits): Promise<Standing | undefined> {
  const { site, conversation, limits } = chat;
  const app = IN_PLACE_APPS[site.app];
  // An app that trims by itself needs nothing of us where its requests are of another kind.
  if (!app || !conversation || (app.trims && !conversation.extra?.sendsMessages)) return undefined;
  // A window that the user typed cannot make the server's own any larger.
  const real = stated.source === 'site' && stated.window < limits.window ? stated : limits;
  return standingOf(conversation, await loadCompaction(handleOf(chat)), real);
}

/** One change at a time on a site, whichever tab asks for it. */
export function changing<Result>(site: string, change: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request(`compaction:${site}`, change) as Promise<Result>;
}
