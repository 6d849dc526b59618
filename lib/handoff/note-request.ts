import type { OpenChat } from '../chat/open-chat';
import { type Conversation, isVisible } from '../conversation/model';
import { t } from '../i18n';
import { noteBudget } from '../meter/thresholds';
import { estimateTokens } from '../meter/tokens';
import type { NoteRequest, Preset } from '../note/request';
import type { NoteSize } from '../store/settings';
import { summaryFor } from '../summarizers/chat/order';
import { withoutAsking } from './ask';
import { chainOf } from './chain';
import type { Destination } from './destination';
import { pinsOf } from './pins';

export interface NoteChoices {
  size?: NoteSize;
  preset?: Preset;
  /** Hand off from this message: later ones are left out. */
  through?: string;
  next?: string;
  /** The unsent draft, which shares the composer with the note. */
  draft?: string;
}

export function requireMessages({ conversation }: Pick<OpenChat, 'conversation'>): Conversation {
  if (!conversation) throw new Error(t('This chat could not be read, so there is nothing to summarize yet.'));
  if (!conversation.messages.some(isVisible)) throw new Error(t('This chat has no messages to summarize yet.'));
  return conversation;
}

/** Everything that the note writer needs to know about a chat. */
export async function noteRequestFor(
  chat: Pick<OpenChat, 'key' | 'ordinary' | 'conversation' | 'settings' | 'preferences'> &
    Partial<Pick<OpenChat, 'tab'>>,
  { limits, thresholds }: Pick<Destination, 'limits' | 'thresholds'>,
  {
    size = chat.settings.noteSize,
    preset = chat.preferences.preset ?? 'general',
    through,
    next,
    draft = '',
  }: NoteChoices = {},
): Promise<NoteRequest> {
  const { settings } = chat;
  const conversation = requireMessages(chat);
  const end = conversation.messages.findIndex(({ id }) => id === through) + 1 || undefined;
  const count = (text: string): number => estimateTokens(text, limits.family);
  const budget = noteBudget(size, thresholds);
  const { composerLimit } = limits;
  const chain = await chainOf(chat.key, { ...conversation, messages: conversation.messages.slice(0, end) });
  const { messages, answer } = withoutAsking(chain.messages);
  const stored = await summaryFor(chat, messages);
  return {
    messages,
    summary: answer && answer.covers >= (stored?.covers ?? 0) ? answer : stored,
    // A long draft takes its share of the room, but the note keeps at least half of its own.
    budget: Math.floor(Math.max(budget / 2, Math.min(budget, thresholds.drain - count(draft)))),
    maxChars: composerLimit && Math.floor(Math.max(composerLimit / 2, composerLimit - draft.length - 2)),
    count,
    keepRecent: settings.keepRecent,
    pins: pinsOf(chat),
    overrides: chain.overrides,
    preset,
    title: conversation.title,
    partial: chain.partial || conversation.coverage === 'partial',
    next,
    previewKb: settings.previewKb,
    caps: { files: settings.maxFiles, links: settings.maxLinks, errors: settings.maxErrors },
    recall: chat.ordinary && settings.keepTranscripts,
  };
}
