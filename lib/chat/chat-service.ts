import { emitter } from '../messaging/emitter';
import { type Caller, defineService } from '../messaging/service';
import { updatePreferences } from '../store/preferences';
import { applyInput, type SettingsInput } from '../store/settings-input';
import { HINT_SOURCES } from './hint-sources';
import { answerHint, findHint } from './hints';
import { keep } from './keep';
import { callersChat, type OpenChat } from './open-chat';
import type { Cause, Meter, TabView } from './protocol';

/** After every reading, live ones too. `replied` is the cause when a reply has just ended in this tab. */
export const chatRead = emitter<{ chat: OpenChat; cause: Cause; meter: Meter }>();

export async function meterOf(chat: OpenChat): Promise<Meter> {
  const { reading, limits, thresholds, settings, source, fault, ordinary } = chat;
  const hint = await findHint(HINT_SOURCES, chat);
  const { lopsided } = chat.view.tail;
  return { siteName: chat.site.name, reading, limits, thresholds, settings, source, fault, lopsided, ordinary, hint };
}

export const chatService = defineService('chat', 'page', {
  async read({ view, cause }: { view: TabView; cause: Cause }, caller: Caller): Promise<Meter> {
    const chat = await callersChat(view, caller, cause);
    const meter = await meterOf(chat);
    // The page gets its answer first.
    setTimeout(() => {
      void keep(chat, meter);
      chatRead.emit({ chat, cause, meter });
    });
    return meter;
  },

  async answerHint({ view, id, value }: { view: TabView; id: string; value?: string }, caller: Caller): Promise<void> {
    await answerHint(HINT_SOURCES, await callersChat(view, caller), id, value);
  },

  /** This chat's own settings. */
  async configure({ view, input }: { view: TabView; input: SettingsInput }, caller: Caller): Promise<void> {
    const chat = await callersChat(view, caller);
    const current = { values: chat.settings, sources: chat.settingSources };
    await updatePreferences(chat, ({ settings = {} }) => ({ settings: applyInput(settings, input, current) }));
  },
});
