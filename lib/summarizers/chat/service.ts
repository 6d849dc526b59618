import { callersChat } from '../../chat/open-chat';
import type { TabView } from '../../chat/protocol';
import { type Caller, defineService } from '../../messaging/service';
import { cancelJob } from '../jobs/runner';
import { openSummarizerSettings } from './hint';
import { handleOf } from './order';
import { summarizeNow } from './start';
import { statusOf } from './status';

export const summaryService = defineService('summary', 'page', {
  status: async (view: TabView, caller: Caller) => statusOf(await callersChat(view, caller)),
  now: async (view: TabView, caller: Caller) => summarizeNow(await callersChat(view, caller)),
  cancel: async (view: TabView, caller: Caller) => cancelJob(handleOf(await callersChat(view, caller))),
  openSettings: () => openSummarizerSettings(),
});
