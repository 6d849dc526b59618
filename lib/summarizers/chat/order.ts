import type { OpenChat } from '../../chat/open-chat';
import type { Message } from '../../conversation/model';
import { planCut } from '../../note/plan';
import type { ModelSummary, NoteRequest } from '../../note/request';
import type { ChatHandle } from '../../store/preferences';
import type { Terms } from '../jobs/clearance';
import type { Order } from '../jobs/job-store';
import { furthest, modelSummaries } from '../jobs/summaries';
import { passagesOf } from '../prompts';
import { chosenSummarizer, type Summarizer } from '../setup/store';
import type { Wishes } from './start';

/** Less than this is no longer than its summary would be. */
const FEWEST_CHARACTERS = 800;

/** A chat in the library has no tab. */
type KnownChat = Pick<OpenChat, 'key' | 'ordinary' | 'settings'> & Partial<Pick<OpenChat, 'tab'>>;

/** A private window shares no job or summary with an ordinary tab of the same chat. */
export function handleOf({ key, ordinary, settings, tab }: KnownChat): ChatHandle {
  return { key: tab?.incognito ? `private/${key}` : key, ordinary: ordinary && settings.keepTranscripts };
}

/** What decides where a chat may be sent. */
export function termsOf({ ordinary, site }: OpenChat, { own }: Wishes): Terms {
  return { secret: !ordinary, selfHostedAt: site.selfHosted ? site.id : undefined, own };
}

export function orderFor(chat: OpenChat, { budget }: NoteRequest, automatic: boolean, wishes: Wishes): Order {
  const atTokens = wishes.atTokens ?? chat.reading?.tokens ?? 0;
  return { ...termsOf(chat, wishes), chat: handleOf(chat), budget, atTokens, automatic };
}

/** The messages before the recent turns. Undefined when there are too few to be worth a summary. */
export function spanOf(chat: OpenChat, request: NoteRequest): Message[] | undefined {
  const { messages } = request;
  // A turn that is still being written will read differently once the site has stored it.
  const settled = chat.view.tail.streaming ? messages.findLastIndex(({ role }) => role === 'user') : messages.length;
  const span = messages.slice(0, Math.max(0, Math.min(request.cut ?? planCut(request), settled)));
  return passagesOf(span).reduce((sum, { text }) => sum + text.length, 0) < FEWEST_CHARACTERS ? undefined : span;
}

/** The model's summary that reaches furthest into these messages, unless the user has gone back to on-device notes. */
export async function summaryFor(
  chat: KnownChat,
  messages: readonly Message[],
  own?: Summarizer,
): Promise<ModelSummary | undefined> {
  if (!own && !(await chosenSummarizer())) return undefined;
  const row = furthest(await modelSummaries(handleOf(chat)), messages);
  return row && { text: row.text, covers: row.covers };
}
