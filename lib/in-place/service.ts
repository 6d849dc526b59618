import { callersChat, type OpenChat } from '../chat/open-chat';
import type { TabView } from '../chat/protocol';
import { refreshTabs } from '../chat/tab';
import { pinsOf } from '../handoff/pins';
import { type Caller, defineService } from '../messaging/service';
import { handleOf } from '../summarizers/chat/order';
import { carryOn, giveWay } from '../summarizers/jobs/give-way';
import { summarizeOnPress, undo } from './actions';
import { IN_PLACE_APPS } from './apps';
import { compact, type Occasion, storedMessages } from './compact';
import { marksOf } from './history';
import { type Marker, markerOf } from './marker';
import type { Plan } from './plan';
import { reconcile } from './record';
import type { Standing } from './standing';
import { changing, saveCompaction } from './store';

/** Empty where this chat's requests are left alone. */
export interface Prepared {
  plan?: Plan;
  marker?: Marker;
}

function prepared(chat: OpenChat, standing: Standing): Prepared {
  const { record, rate, limits } = standing;
  const messages = storedMessages(chat);
  const stage = record.stages.at(-1);
  const trims = IN_PLACE_APPS[chat.site.app]?.trims ?? false;
  const pins = pinsOf(chat);
  return {
    plan: { marks: marksOf(messages), stages: record.stages, window: limits.window, rate, pins, trims },
    marker: stage && markerOf(stage, messages, standing),
  };
}

async function prepare(view: TabView, caller: Caller, occasion: Occasion): Promise<Prepared> {
  const { report } = occasion;
  // The page found the history to be other than we knew it.
  let chat = await callersChat(view, caller, report?.hid || report?.missed ? 'replied' : 'refresh');
  if (!chat.inPlace) return {};
  const handle = handleOf(chat);
  const old = chat.inPlace.record;
  const reconciled = reconcile(old, storedMessages(chat), report);
  if (reconciled !== old) {
    await saveCompaction(handle, reconciled);
    chat = await callersChat(view, caller);
  }
  if (!chat.inPlace) return {};
  const record = await compact(chat, chat.inPlace, occasion);
  if (record !== chat.inPlace.record) await saveCompaction(handle, record);
  if (reconciled !== old || record !== chat.inPlace.record) void refreshTabs([chat.tab.id]);
  return prepared(chat, { ...chat.inPlace, record });
}

export const inPlaceService = defineService('in-place', 'page', {
  /** Asked after each reading and each send, so that the next send finds its plan in the page. */
  prepare({ view, ...occasion }: Occasion & { view: TabView }, caller: Caller): Promise<Prepared> {
    if (!occasion.report && !view.tail.streaming) carryOn(caller.url.origin);
    return changing(caller.url.origin, () => prepare(view, caller, occasion));
  },
  /** `backend` is the model's server, where that is not the site's own. */
  sending: (backend: string | undefined, { url }: Caller) => giveWay(url.origin, backend ?? url.origin),
  undo: async (view: TabView, caller: Caller) => undo(await callersChat(view, caller)),
  summarize: async (view: TabView, caller: Caller) => summarizeOnPress(await callersChat(view, caller)),
});
