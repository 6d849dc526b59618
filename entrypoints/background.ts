import { browser } from 'wxt/browser';
import { defineBackground } from 'wxt/utils/define-background';
import { chatService } from '../lib/chat/chat-service';
import { refreshTabs } from '../lib/chat/tab';
import { handoffServices, watchHandoffs } from '../lib/handoff/background';
import { handOffByShortcut } from '../lib/handoff/handoff-service';
import { inPlaceService } from '../lib/in-place/service';
import { libraryServices, startLibrary } from '../lib/library/background';
import { openPickerByShortcut } from '../lib/library/picker-service';
import { serve } from '../lib/messaging/service';
import { accessService, hostsGranted, hostsWithdrawn, startInOpenTabs } from '../lib/sites/access';
import { watchPolicy } from '../lib/store/policy';
import { settingsService } from '../lib/store/settings-service';
import { settingsChanged } from '../lib/store/settings-store';
import { watchSummaries } from '../lib/summarizers/background';
import { summaryService } from '../lib/summarizers/chat/service';
import { summarizerSetupService } from '../lib/summarizers/setup/service';
import { lessonService, recipeService } from '../lib/teach/service';

// Every listener is added at once, since the event that woke the worker is delivered right after this runs.
export default defineBackground(() => {
  serve([
    chatService,
    ...handoffServices,
    settingsService,
    accessService,
    recipeService,
    lessonService,
    inPlaceService,
    summaryService,
    summarizerSetupService,
    ...libraryServices,
  ]);
  watchHandoffs();
  watchSummaries();
  startLibrary();

  settingsChanged.on(() => refreshTabs());
  watchPolicy(() => settingsChanged.emit());

  browser.runtime.onInstalled.addListener(({ reason }) => {
    if (reason === 'install') void browser.tabs.create({ url: browser.runtime.getURL('/welcome.html') });
    void startInOpenTabs();
  });
  browser.permissions.onAdded.addListener((added) => void hostsGranted(added));
  browser.permissions.onRemoved.addListener(() => void hostsWithdrawn());
  browser.commands.onCommand.addListener((command, tab) => {
    if (command === 'handoff' && tab?.id !== undefined) void handOffByShortcut(tab.id);
    if (command === 'open-picker' && tab?.id !== undefined) void openPickerByShortcut(tab.id);
  });
});
