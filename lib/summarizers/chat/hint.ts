import { browser } from 'wxt/browser';
import type { HintSource } from '../../chat/hints';
import type { Hint } from '../../chat/protocol';
import { t } from '../../i18n';
import type { Note } from '../../note/request';
import { explain } from '../errors';
import type { JobNews } from '../jobs/runner';
import { chosenSummarizer } from '../setup/store';
import { methodText, summarizerName } from '../wording';
import { handleOf } from './order';

/** What has just happened in each chat. It is passing news, so it need not outlive the worker. */
const news = new Map<string, Hint>();

export function noteNews({ chat, summary, failed }: JobNews): void {
  if (summary) {
    const text =
      summary.summarizer === 'on-device'
        ? t('A summary was just written on this device.')
        : t('{name} has just finished a summary of this chat.', { name: summarizerName(summary.summarizer) });
    const actions = [{ label: t('Start fresh chat'), value: 'handoff' }];
    news.set(chat.key, { id: `summary:${summary.createdAt}`, text, actions });
  } else if (failed) {
    // One id for each fault, so that closing it once silences its repeats.
    news.set(chat.key, {
      id: `summary:${failed.fault}`,
      tone: 'warning',
      text: `${explain(failed.fault, failed.provider)} ${t('A fresh chat works without it.')}`,
      actions: [
        { label: t('Start fresh chat'), value: 'handoff' },
        { label: t('Settings'), value: 'settings' },
      ],
    });
  } else {
    news.delete(chat.key);
  }
}

/** What the fresh chat says of its note. Someone who has only the on-device summarizer needs no telling. */
export async function methodNotice(method: Note['method']): Promise<string | undefined> {
  return method !== 'on-device' || (await chosenSummarizer()) ? methodText(method) : undefined;
}

export async function openSummarizerSettings(): Promise<void> {
  await browser.tabs.create({ url: browser.runtime.getURL('/options.html#summarizer') });
}

export const summaryHint: HintSource = {
  name: 'summary',
  find(chat) {
    const { key } = handleOf(chat);
    if (chat.view.tail.streaming) news.delete(key);
    return news.get(key);
  },
  act: openSummarizerSettings,
};
