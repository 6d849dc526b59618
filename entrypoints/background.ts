import { browser } from 'wxt/browser';
import { defineBackground } from 'wxt/utils/define-background';
import { chatRead, chatService } from '../lib/chat/chat-service';
import { refreshTabs } from '../lib/chat/tab';
import { handOffByShortcut, handoffService, tabHandoffService } from '../lib/handoff/handoff-service';
import { linkToSource } from '../lib/handoff/link';
import { libraryServices, startLibrary } from '../lib/library/background';
import { serve } from '../lib/messaging/service';
import { accessService, startInOpenTabs, syncOptionalSites } from '../lib/sites/access';
import { settingsService } from '../lib/store/settings-service';
import { settingsChanged } from '../lib/store/settings-store';
import { watchSummaries } from '../lib/summarizers/background';
import { summaryService } from '../lib/summarizers/chat/service';
import { summarizerSetupService } from '../lib/summarizers/setup/service';

// Every listener is added at once, since the event that woke the worker is delivered right after this runs.
export default defineBackground(() => {
  serve([
    chatService,
    handoffService,
    tabHandoffService,
    settingsService,
    accessService,
    summaryService,
    summarizerSetupService,
    ...libraryServices,
  ]);
  watchSummaries();
  startLibrary();

  chatRead.on(({ chat }) => linkToSource(chat));
  settingsChanged.on(() => refreshTabs());

  browser.runtime.onInstalled.addListener(({ reason }) => {
    if (reason === 'install') void browser.tabs.create({ url: browser.runtime.getURL('/welcome.html') });
    void startInOpenTabs();
  });
  browser.permissions.onAdded.addListener(() => void syncOptionalSites());
  browser.permissions.onRemoved.addListener(() => void syncOptionalSites());
  browser.commands.onCommand.addListener((command, tab) => {
    if (command === 'handoff' && tab?.id !== undefined) void handOffByShortcut(tab.id);
  });
});
