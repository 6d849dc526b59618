/** Brings a chat's compaction up to date with its history, its settings and what the page reports. */
import type { OpenChat } from '../chat/open-chat';
import { hash } from '../conversation/hash';
import { isVisible, type Message } from '../conversation/model';
import { errorText } from '../messaging/service';
import { hiddenCount, marksOf, withoutSystem } from './history';
import { aimOf, handoffRequest, modelSummary } from './model-summary';
import { type Report, requestLimit } from './plan';
import { type Compaction, withStage, withStages } from './record';
import type { Standing } from './standing';
import { inPlaceRequest, writeStage } from './summarize';

export interface Occasion {
  report?: Report;
  /** The user has sent a message on this visit. Browsing old chats must not start a model. */
  active?: boolean;
}

/** The stored history only: a turn read from the page is not worded as the request words it. */
export function storedMessages({ settled, conversation }: OpenChat): Message[] {
  return withoutSystem((settled ?? conversation)?.messages ?? []);
}

function sizeOf({ reading }: OpenChat, { tokens }: Standing): number {
  return reading?.reported === undefined ? Math.max(tokens, reading?.tokens ?? 0) : reading.tokens;
}

export function isPastTrigger(chat: OpenChat, standing: Standing): boolean {
  return sizeOf(chat, standing) >= chat.thresholds.trigger;
}

export async function compact(chat: OpenChat, standing: Standing, { report, active }: Occasion): Promise<Compaction> {
  const messages = storedMessages(chat);
  let { record } = standing;
  if (chat.source !== 'history' || chat.settled?.coverage !== 'complete' || !messages.some(isVisible)) return record;
  const due = record.wanted || isPastTrigger(chat, standing);
  const { stage, rate } = standing;
  if (!due && !stage) return record;

  const handoff = await handoffRequest(chat);
  const carried = hash([handoff.pins ?? [], handoff.overrides ?? []]);
  const outdated = Boolean(stage) && !report?.hid && carried !== record.carried;
  if (outdated) record = withStages(record, [], messages);
  if (carried !== record.carried) record = { ...record, carried, tried: undefined };
  const hidden = hiddenCount(stage, messages);
  const answering = Boolean(report) || chat.view.tail.streaming;
  // What a request went without stays marked while its reply is written.
  if (record.paused || !(due || outdated || hidden) || (hidden && answering)) return record;

  const aim = aimOf(chat, standing, answering);
  const { window, hiddenPrompt } = chat.limits;
  const nextSize = hiddenPrompt + sizeOf(chat, standing) + (chat.reading?.pace ?? 0) / 2;
  const canWait = !outdated && !hidden && nextSize < requestLimit(window);
  const request = inPlaceRequest(handoff, aim);
  const { summary, running } = await modelSummary(chat, request, Boolean(active && due));
  if (running && canWait) return record;

  const tried = hash([marksOf(messages), chat.settings, aim.drain, answering, summary?.covers, stage?.turns, hidden]);
  if (tried === record.tried && !record.wanted && !outdated) return record;
  record = { ...record, tried, rate, wanted: false, failure: undefined };
  try {
    const next = writeStage(summary ? inPlaceRequest(handoff, aim, summary) : request, messages);
    const isSame = next?.turns === stage?.turns && next?.text === stage?.text && !outdated && !hidden;
    return next && !isSame ? { ...withStage(record, next, messages), wereHidden: hidden } : record;
  } catch (error) {
    return { ...record, failure: errorText(error) };
  }
}
