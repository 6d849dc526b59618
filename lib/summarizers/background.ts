import { browser } from 'wxt/browser';
import { chatRead } from '../chat/chat-service';
import { refreshTabs } from '../chat/tab';
import { noteNews } from './chat/hint';
import { handleOf } from './chat/order';
import { resumedJob, summarizeIfDue } from './chat/start';
import { jobChanged, resumeStoredJobs, WAKE_ALARM } from './jobs/runner';

/** The chat that each tab was last seen to show. */
const shown = new Map<number, string>();

export function watchSummaries(): void {
  chatRead.on(async ({ chat, cause }) => {
    shown.set(chat.tab.id, handleOf(chat).key);
    if (cause !== 'changed') await resumedJob(chat);
    // A chat that is compacted in place asks for its own summaries.
    if (cause === 'replied' && !chat.inPlace) await summarizeIfDue(chat);
  });
  jobChanged.on((news) => {
    noteNews(news);
    const tabs = [...shown].filter(([, key]) => key === news.chat.key).map(([id]) => id);
    // A worker that has only just woken knows no tabs.
    return refreshTabs(tabs.length ? tabs : undefined);
  });
  browser.runtime.onStartup.addListener(() => void resumeStoredJobs());
  browser.runtime.onInstalled.addListener(() => void resumeStoredJobs());
  browser.alarms.onAlarm.addListener(({ name }) => name === WAKE_ALARM && void resumeStoredJobs());
}
