/** Ties a fresh chat to its source once the note has been sent there. */
import type { OpenChat } from '../chat/open-chat';
import { refreshTabs } from '../chat/tab';
import { spokenText } from '../conversation/model';
import { tryWrite } from '../store/disk-fault';
import { handoffs } from '../store/notes';
import { updatePreferences } from '../store/preferences';
import { markContinued } from './continued';
import { type Delivery, deliveries } from './delivery';
import { asSentNote, firstQuestion } from './opening';
import { pinsLeftIn, withCarried } from './pins';

/** Once the note has been sent it has its chat, unless that was a stand-in for the real one. */
function mayHold({ key, site }: OpenChat, { from, site: expected, sent }: Delivery): boolean {
  return key !== from.key && site.id === expected && !sent?.final && sent?.key !== key;
}

/** Only our own record of the tab makes a link. The text merely confirms that the tab has not gone to another chat. */
export function linkToSource(chat: OpenChat): Promise<void> {
  const { tab, key, ordinary, view } = chat;
  return navigator.locks.request(`link:${tab.id}`, async () => {
    const delivery = await deliveries.get(tab.id);
    if (!delivery || !mayHold(chat, delivery)) return;
    // A link is made once, so it waits until it is known whether it may be stored.
    if (chat.unproven) return;
    const opening = firstQuestion(chat.conversation?.messages ?? []);
    const sent = opening && asSentNote(spokenText(opening), delivery.note.text);
    // The user cleared the note away and began with something else.
    if (opening && !sent && view.fromStart && chat.source === 'history') return deliveries.delete(tab.id);
    if (!sent || (await handoffs.get({ to: key }))) return;

    const { pins = [], preset } = delivery.note;
    const carried = pinsLeftIn(sent, pins);
    await tryWrite(() =>
      updatePreferences(chat, (own) => ({ pins: withCarried(carried, own), preset: own.preset ?? preset })),
    );
    if (ordinary && delivery.from.ordinary) {
      await tryWrite(() => handoffs.update(delivery.id, { to: key, toUrl: view.url }));
    }
    if (ordinary) await markContinued(delivery, tab.id, view.url);
    // A link that could not be stored lasts as long as its tab.
    if (await handoffs.get({ to: key })) await deliveries.delete(tab.id);
    else {
      const final = view.place.chatId !== undefined && !view.place.provisional;
      await deliveries.set(tab.id, { ...delivery, state: 'sent', sent: { key, final } });
    }
    void refreshTabs([tab.id]);
  });
}
