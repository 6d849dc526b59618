/** The old chat's pointer to its successor. */
import { browser } from 'wxt/browser';
import type { HintSource } from '../chat/hints';
import type { OpenChat } from '../chat/open-chat';
import { focusTab, openBeside, refreshTabs } from '../chat/tab';
import { t } from '../i18n';
import { tryWrite } from '../store/disk-fault';
import { updatePreferences } from '../store/preferences';
import { type Delivery, deliveries } from './delivery';
import { samePlace } from './destination';
import { currentProject } from './project';
import { startFromStoredNote } from './stored-note';

export async function markContinued({ id, from, note }: Delivery, tabId: number, url?: string): Promise<void> {
  const continued = { handoff: id, note: note.id, messages: from.messages, tabId, url };
  await tryWrite(() => updatePreferences(from, () => ({ continued })));
  if (from.tabId !== undefined) void refreshTabs([from.tabId]);
}

async function openSuccessor(chat: OpenChat): Promise<void> {
  const { continued } = chat.preferences;
  if (!continued) return;
  const { tabId, url, handoff, note } = continued;
  // Tab ids start again with the browser, so the tab has to prove that it is still the one.
  const tab = await browser.tabs.get(tabId).catch(() => undefined);
  const stillThere = url ? tab?.url === url : (await deliveries.get(tabId))?.id === handoff;
  if (stillThere && (await focusTab(tabId))) return;
  if (url) await openBeside(url, chat.tab);
  else await startFromStoredNote(note, samePlace(chat, await currentProject(chat)), chat.tab);
}

export const continuedHint: HintSource = {
  name: 'continued',
  // Someone who goes on in the old chat has not left it.
  find: ({ preferences: { continued }, reading }) =>
    continued && (reading?.messages ?? 0) <= continued.messages + 1
      ? {
          id: `continued:${continued.handoff}`,
          text: '',
          actions: [{ label: t('Continued in a fresh chat'), value: 'open' }],
        }
      : undefined,
  act: openSuccessor,
};
