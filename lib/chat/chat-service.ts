import type { Part } from '../conversation/model';
import { emitter } from '../messaging/emitter';
import { type Caller, defineService } from '../messaging/service';
import type { Limits } from '../meter/limits';
import { unsentTokens } from '../meter/reading';
import { updatePreferences } from '../store/preferences';
import { applyInput, type SettingsInput } from '../store/settings-input';
import { type Badge, showBadge } from './badge';
import { HINT_SOURCES } from './hint-sources';
import { answerHint, findHint } from './hints';
import { keep } from './keep';
import { callersChat, type OpenChat } from './open-chat';
import type { Cause, Meter, TabView } from './protocol';

/** After every reading, live ones too. `replied` is the cause when a reply has just ended in this tab. */
export const chatRead = emitter<{ chat: OpenChat; cause: Cause; meter: Meter }>();

async function meterOf(chat: OpenChat): Promise<Meter> {
  const { reading, limits, thresholds, settings, source, fault, ordinary, settingSources: sources, planChoice } = chat;
  const hint = await findHint(HINT_SOURCES, chat);
  const { lopsided } = chat.view.tail;
  return {
    siteName: chat.site.name,
    reading,
    limits,
    thresholds,
    settings,
    sources,
    planChoice,
    source,
    fault,
    lopsided,
    ordinary,
    hint,
  };
}

/** The last meter is kept where any content script can read it, so it holds figures only. */
function withoutQuotes({ reading, ...meter }: Meter): Meter {
  return { ...meter, reading: reading && { ...reading, heaviest: [], oldestInSight: undefined } };
}

export const chatService = defineService('chat', 'page', {
  async read({ view, cause }: { view: TabView; cause: Cause }, caller: Caller): Promise<Meter> {
    const chat = await callersChat(view, caller, cause);
    const meter = await meterOf(chat);
    // The page gets its answer first.
    setTimeout(() => {
      void keep(chat, withoutQuotes(meter), cause);
      chatRead.emit({ chat, cause, meter });
    });
    return meter;
  },

  async answerHint({ view, id, value }: { view: TabView; id: string; value?: string }, caller: Caller): Promise<void> {
    await answerHint(HINT_SOURCES, await callersChat(view, caller), id, value);
  },

  /** The tokens of a draft's text, or of something attached to it. */
  weigh: ({ part, limits }: { part: Part; limits: Limits }): number => unsentTokens(part, limits),

  async badge(badge: Badge | undefined, { tab }: Caller): Promise<void> {
    if (tab?.id !== undefined) await showBadge(tab.id, badge);
  },

  /** This chat's own settings. */
  async configure({ view, input }: { view: TabView; input: SettingsInput }, caller: Caller): Promise<void> {
    const chat = await callersChat(view, caller);
    const current = { values: chat.settings, sources: chat.settingSources };
    await updatePreferences(chat, ({ settings = {} }) => ({ settings: applyInput(settings, input, current) }));
  },
});
