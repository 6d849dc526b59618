/** Ties a fresh chat to its source once the note has been sent there. */
import type { OpenChat } from '../chat/open-chat';
import { refreshTabs } from '../chat/tab';
import { spokenText } from '../conversation/model';
import { findSignature } from '../note/signature';
import { tryWrite } from '../store/disk-fault';
import { handoffs } from '../store/notes';
import { updatePreferences } from '../store/preferences';
import { firstQuestion } from './chain';
import { markContinued } from './continued';
import { deliveries } from './delivery';

const SHARED_WORDS = 0.6;

/** The user may have edited the note, and the site may have escaped it. */
function isSameNote(sent: string, written: string): boolean {
  if (findSignature(sent)?.messages !== findSignature(written)?.messages) return false;
  const wordsOf = (text: string): Set<string> => new Set(text.match(/[\p{L}\p{N}]+/gu));
  const [theirs, ours] = [wordsOf(sent), wordsOf(written)];
  return [...theirs].filter((word) => ours.has(word)).length >= SHARED_WORDS * Math.min(theirs.size, ours.size);
}

/** Only our own record of the tab makes a link. The text merely confirms that the tab has not gone to another chat. */
export function linkToSource(chat: OpenChat): Promise<void> {
  const { tab, key, ordinary, view } = chat;
  return navigator.locks.request(`link:${tab.id}`, async () => {
    const delivery = await deliveries.get(tab.id);
    const opening = delivery && firstQuestion(chat.conversation?.messages ?? []);
    if (!delivery || !opening || key === delivery.from.key || delivery.site !== chat.site.id) return;
    if (!isSameNote(spokenText(opening), delivery.note.text) || (await handoffs.get({ to: key }))) return;
    if (delivery.state !== 'sent') {
      const { pins = [], overrides, preset } = delivery.note;
      await tryWrite(() =>
        updatePreferences(chat, (own) => ({ pins: [...new Set([...pins, ...(own.pins ?? [])])], overrides, preset })),
      );
      await deliveries.set(tab.id, { ...delivery, state: 'sent' });
      void refreshTabs([tab.id]);
    }
    if (!ordinary) return;
    await tryWrite(() => handoffs.update(delivery.id, { to: key, toUrl: view.url }));
    await markContinued(delivery, tab.id, view.url);
    await deliveries.delete(tab.id);
  });
}
