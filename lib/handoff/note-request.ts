import type { OpenChat } from '../chat/open-chat';
import { isVisible } from '../conversation/model';
import { t } from '../i18n';
import { noteBudget } from '../meter/thresholds';
import { estimateTokens } from '../meter/tokens';
import type { NoteRequest } from '../note/request';
import type { NoteSize } from '../store/settings';
import { summaryFor } from '../summarizers/chat/order';
import { chainMessages } from './chain';
import type { Destination } from './destination';

export interface NoteChoices {
  size?: NoteSize;
  /** Hand off from this message: later ones are left out. */
  through?: string;
  next?: string;
  /** The unsent draft, which shares the composer with the note. */
  draft?: string;
}

/** Everything that the note writer needs to know about an open chat. */
export async function noteRequestFor(
  chat: OpenChat,
  { limits, thresholds }: Pick<Destination, 'limits' | 'thresholds'>,
  { size = chat.settings.noteSize, through, next, draft = '' }: NoteChoices = {},
): Promise<NoteRequest> {
  const { conversation, settings, preferences } = chat;
  if (!conversation) throw new Error(t('This chat could not be read, so there is nothing to summarize yet.'));
  if (!conversation.messages.some(isVisible)) throw new Error(t('This chat has no messages to summarize yet.'));
  const end = conversation.messages.findIndex(({ id }) => id === through) + 1 || undefined;
  const count = (text: string): number => estimateTokens(text, limits.family);
  const budget = noteBudget(size, thresholds);
  const { composerLimit } = limits;
  const messages = await chainMessages(chat.key, conversation.messages.slice(0, end));
  return {
    messages,
    summary: await summaryFor(chat, messages),
    // A long draft takes its share of the room, but the note keeps at least half of its own.
    budget: Math.floor(Math.max(budget / 2, Math.min(budget, thresholds.drain - count(draft)))),
    maxChars: composerLimit && Math.floor(Math.max(composerLimit / 2, composerLimit - draft.length - 2)),
    count,
    keepRecent: settings.keepRecent,
    pins: preferences.pins,
    overrides: preferences.overrides,
    preset: preferences.preset,
    title: conversation.title,
    partial: conversation.coverage === 'partial',
    next,
    previewKb: settings.previewKb,
    caps: { files: settings.maxFiles, links: settings.maxLinks, errors: settings.maxErrors },
    recall: chat.ordinary && settings.keepTranscripts,
  };
}
