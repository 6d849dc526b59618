import { callersChat, chatInTab, type OpenChat } from '../chat/open-chat';
import type { TabView } from '../chat/protocol';
import { pageIn } from '../chat/tab';
import { type Caller, defineService, errorText } from '../messaging/service';
import { writeNote } from '../note/write-note';
import { siteAt } from '../sites/registry';
import { methodNotice } from '../summarizers/chat/hint';
import { markContinued } from './continued';
import { type Delivery, deliveries, deliveryFor } from './delivery';
import { samePlace } from './destination';
import { type HandoffResult, handOff } from './hand-off';
import { noteRequestFor } from './note-request';

/** The one press. */
async function startFresh(chat: OpenChat): Promise<HandoffResult> {
  const draft = await pageIn(chat.tab.id).draft();
  const destination = samePlace(chat);
  const request = await noteRequestFor(chat, destination, { draft });
  return handOff(chat, destination, request, writeNote(request), draft);
}

/** What a fresh chat's page is told. */
export type Parcel = Pick<Delivery, 'draft' | 'expected'> &
  Pick<Delivery['note'], 'text' | 'files'> & { method?: string };

async function callersDelivery({ tab, url }: Caller): Promise<Delivery | undefined> {
  const delivery = tab?.id === undefined ? undefined : await deliveryFor(tab.id);
  return delivery && delivery.site === (await siteAt(url)).id ? delivery : undefined;
}

export const handoffService = defineService('handoff', 'page', {
  start: async (view: TabView, caller: Caller) => startFresh(await callersChat(view, caller)),

  /** The note that waits for this tab. It stays until it is in, so signing in on the way loses nothing. */
  async claim(_: undefined, caller: Caller): Promise<Parcel | undefined> {
    const delivery = await callersDelivery(caller);
    if (delivery?.state !== 'waiting' && delivery?.state !== 'failed') return undefined;
    const { note, draft, expected } = delivery;
    return { text: note.text, files: note.files, draft, expected, method: await methodNotice(note.method) };
  },

  async report(inserted: boolean, caller: Caller): Promise<void> {
    const [delivery, tabId] = [await callersDelivery(caller), caller.tab?.id];
    if (!delivery || tabId === undefined || delivery.state === 'sent') return;
    await deliveries.set(tabId, { ...delivery, state: inserted ? 'inserted' : 'failed' });
    if (inserted) await markContinued(delivery, tabId);
  },
});

/** The same press from the popup. */
export const tabHandoffService = defineService('tab-handoff', 'extension', {
  start: async (tabId: number) => startFresh(await chatInTab(tabId)),
});

/** A shortcut has no view of its own, so the composer's hint tells of a failure. */
export async function handOffByShortcut(tabId: number): Promise<void> {
  const text = await tabHandoffService.methods.start(tabId).then(({ failure }) => failure, errorText);
  if (text) await Promise.allSettled([pageIn(tabId).notify({ id: 'handoff', tone: 'warning', text })]);
}
