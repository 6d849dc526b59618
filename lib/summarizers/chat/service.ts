import { callersChat } from '../../chat/open-chat';
import type { TabView } from '../../chat/protocol';
import { summarizeOnPress } from '../../in-place/actions';
import { wishesFor } from '../../in-place/model-summary';
import { type Caller, defineService } from '../../messaging/service';
import { cancelJob } from '../jobs/runner';
import { openSummarizerSettings } from './hint';
import { handleOf } from './order';
import { statusOf } from './status';

export const summaryService = defineService('summary', 'page', {
  async status(view: TabView, caller: Caller) {
    const chat = await callersChat(view, caller);
    return statusOf(chat, await wishesFor(chat));
  },
  now: async (view: TabView, caller: Caller) => summarizeOnPress(await callersChat(view, caller)),
  cancel: async (view: TabView, caller: Caller) => cancelJob(handleOf(await callersChat(view, caller))),
  openSettings: () => openSummarizerSettings(),
});
