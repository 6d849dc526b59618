/** What the user can do about a compaction. Each tab then asks for its plan again. */
import type { OpenChat } from '../chat/open-chat';
import { refreshTabs } from '../chat/tab';
import { handleOf } from '../summarizers/chat/order';
import { type Outcome, summarizeNow } from '../summarizers/chat/start';
import { wishesFor } from './model-summary';
import { type Compaction, withStages } from './record';
import { changing, loadCompaction, saveCompaction } from './store';

async function update(chat: OpenChat, change: (old: Compaction) => Compaction): Promise<void> {
  const handle = handleOf(chat);
  await changing(chat.site.id, async () => saveCompaction(handle, change(await loadCompaction(handle))));
  await refreshTabs();
}

export function undo(chat: OpenChat): Promise<void> {
  return update(chat, (old) => ({ ...withStages(old, [], []), paused: 'undone', wanted: false }));
}

/** The user's press, in any chat. Where requests are shortened, it ends an undo and works even below the trigger. */
export async function summarizeOnPress(chat: OpenChat): Promise<Outcome> {
  const outcome = await summarizeNow(chat, await wishesFor(chat));
  if (chat.inPlace)
    await update(chat, (old) => ({ ...old, paused: undefined, wanted: outcome.state !== 'not-enough' }));
  return outcome;
}
