import type { OpenChat } from '../../chat/open-chat';
import { isVisible } from '../../conversation/model';
import { noteRequestFor } from '../../handoff/note-request';
import { explain } from '../errors';
import { clearanceFor } from '../jobs/clearance';
import { estimateOf, isRunning, workFor } from '../jobs/runner';
import { type Cost, spentOn, sumOf } from '../jobs/spend';
import { furthest, modelSummaries, summaries } from '../jobs/summaries';
import { isFree } from '../prices';
import type { SummarizerId } from '../setup/choices';
import { handleOf, orderFor, spanOf, termsOf } from './order';
import { resumedJob, type Wishes } from './start';

/** What the popover shows. The site can read it, so it holds no address, key, summary or figure of another chat. */
export interface SummaryStatus {
  summarizer: SummarizerId;
  /** From 0 to 1, while a job runs. */
  progress?: number;
  /** Why the last job failed. */
  failure?: string;
  cancelled?: boolean;
  /** The summary that a note would use now. `cost` is absent for one made in an earlier chat of the chain. */
  ready?: { messages: number; summarizer: SummarizerId; cost?: Cost };
  /** Of pressing Summarize now. */
  estimate?: Cost;
  spent?: Cost;
  /** Why it will not run by itself in this chat. */
  waitsFor?: 'consent' | 'press';
}

export async function statusOf(chat: OpenChat, wishes: Wishes = {}): Promise<SummaryStatus> {
  const handle = handleOf(chat);
  // Asked before the job is read as well as after, so that one that ends in between is looked at again.
  const running = isRunning(handle.key);
  const job = await resumedJob(chat);
  const clearance = await clearanceFor(termsOf(chat, wishes));
  const summarizer = clearance?.connection.provider ?? 'on-device';
  if (running || isRunning(handle.key)) return { summarizer, progress: job && !job.ended ? job.progress : 0 };
  if (!chat.reading?.messages) return { summarizer };

  const request = wishes.request ?? (await noteRequestFor(chat, chat));
  const stored = await summaries.all(handle);
  const rows = clearance ? await modelSummaries(handle) : stored.filter((row) => row.summarizer === 'on-device');
  const row = furthest(rows, request.messages);
  const ready = row && {
    messages: request.messages.slice(0, row.covers).filter(isVisible).length,
    summarizer: row.summarizer,
    cost: row.chat === handle.key ? row.cost : undefined,
  };
  const costs = [...stored, ...(job ? [job] : [])].map(({ cost }) => cost);
  const spent = handle.ordinary ? await spentOn(handle.key) : sumOf(costs);
  if (!clearance) return { summarizer, ready, spent };

  const span = isFree(clearance.model.price) ? undefined : spanOf(chat, request);
  const work = span && (await workFor(orderFor(chat, request, false, wishes), span, clearance));
  const ended = job?.recipe === clearance.recipe ? job.ended : undefined;
  return {
    summarizer,
    ready,
    spent,
    failure: job && ended && ended !== 'cancelled' ? explain(ended, job.provider) : undefined,
    cancelled: ended === 'cancelled',
    estimate: work && work.previous?.covers !== span.length ? estimateOf(clearance, work) : undefined,
    waitsFor: clearance.needsConsent ? 'consent' : !chat.ordinary && !clearance.unattended ? 'press' : undefined,
  };
}
