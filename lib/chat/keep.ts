import { browser } from 'wxt/browser';
import { lastMeterKey } from '../store/chat-key';
import { chats, listChat, saveConversation } from '../store/chats';
import { saveCounts } from '../store/counts';
import { tryWrite } from '../store/disk-fault';
import type { OpenChat } from './open-chat';
import type { Cause, Meter } from './protocol';

/** Writes what is new about an ordinary chat. */
export async function keep(chat: OpenChat, meter: Meter, cause: Cause): Promise<void> {
  const { memory, settled, identity } = chat;
  if (!chat.ordinary || chat.view.tail.streaming) return;
  if (!chat.settings.keepTranscripts) {
    // The library lists, backs up and deletes pins under their chat.
    if (chat.preferences.pins?.length) await tryWrite(() => listChat(identity, settled?.title));
    return;
  }
  if (!settled || settled === memory.saved) {
    // A chat that is opened must not expire, even while its history cannot be read.
    if (cause === 'opened') await tryWrite(() => chats.update(chat.key, { renewedAt: Date.now() }));
    return;
  }
  memory.saved = settled;
  const written = await tryWrite(async () => {
    await saveConversation(identity, settled);
    const { counts } = memory;
    if (counts && counts.byHash.size !== counts.savedSize) {
      counts.savedSize = counts.byHash.size;
      await saveCounts(chat.key, counts.family, counts.byHash);
    }
    await browser.storage.local.set({ [lastMeterKey(identity.site, identity.chatId)]: { ...meter, hint: undefined } });
  });
  if (!written) memory.saved = undefined;
}
