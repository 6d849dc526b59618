/** The two ways in which an open chat gets summarized: by a press, and by itself after a reply. */
import type { OpenChat } from '../../chat/open-chat';
import { spanHash } from '../../conversation/hash';
import { isVisible, type Message } from '../../conversation/model';
import { noteRequestFor } from '../../handoff/note-request';
import { t } from '../../i18n';
import { errorText } from '../../messaging/service';
import { parseNote } from '../../note/parse-note';
import type { NoteRequest } from '../../note/request';
import { writeNote } from '../../note/write-note';
import type { Fault } from '../errors';
import { clearanceFor } from '../jobs/clearance';
import { type Job, loadJob, type Order } from '../jobs/job-store';
import { isRunning, jobChanged, resumeJob, startJob, workFor } from '../jobs/runner';
import { sumOf } from '../jobs/spend';
import { furthest, modelSummaries, saveSummary } from '../jobs/summaries';
import { requireAccess, type Summarizer } from '../setup/store';
import { handleOf, orderFor, spanOf, termsOf } from './order';

export type Outcome =
  { state: 'done' | 'started' | 'in-progress' | 'not-enough' } | { state: 'blocked'; guidance: string };

export interface Wishes {
  /** In place of the request for a handoff to the same site. */
  request?: NoteRequest;
  /** The chat's own server, in place of the chosen summarizer. */
  own?: Summarizer;
  /** The size of the whole chat, where compaction in place keeps the reading from growing. */
  atTokens?: number;
}

/** The share of the room that has to fill between automatic runs. */
const STEP = 0.1;

/** Trying these again at every reply would cost money, or go against the user's word. */
const NOT_SOON_AGAIN: (Fault | 'cancelled')[] = [
  'cancelled',
  'empty',
  'cut-off',
  'refused',
  'no-smaller',
  'broken',
  'silent',
  'too-small',
  'not-stored',
];

async function summarizeOnDevice({ chat, atTokens }: Order, request: NoteRequest, span: Message[]): Promise<void> {
  const { text } = writeNote({ ...request, summary: undefined });
  const summary = {
    id: `${chat.key}:on-device`,
    chat: chat.key,
    text: parseNote(text)?.summary || text,
    covers: span.length,
    span: spanHash(span),
    summarizer: 'on-device' as const,
    recipe: '',
    atTokens,
    cost: sumOf([]),
    createdAt: Date.now(),
  };
  await saveSummary(chat, summary);
  jobChanged.emit({ chat, summary });
}

async function startOnPress(chat: OpenChat, wishes: Wishes): Promise<Outcome> {
  if (isRunning(handleOf(chat).key)) return { state: 'in-progress' };
  if (chat.conversation && !chat.conversation.messages.some(isVisible)) return { state: 'not-enough' };
  const request = wishes.request ?? (await noteRequestFor(chat, chat));
  const span = spanOf(chat, request);
  if (!span) return { state: 'not-enough' };
  const order = orderFor(chat, request, false, wishes);
  const clearance = await clearanceFor(order);
  if (!clearance) {
    await summarizeOnDevice(order, request, span);
    return { state: 'done' };
  }
  if (clearance.needsConsent) throw new Error(t('Allow this site’s chats to go to your summarizer, in the settings.'));
  await requireAccess(clearance.connection);
  if ((await workFor(order, span, clearance)).previous?.covers === span.length) return { state: 'done' };
  return { state: startJob(order, span, clearance) ? 'started' : 'in-progress' };
}

export function summarizeNow(chat: OpenChat, wishes: Wishes = {}): Promise<Outcome> {
  return startOnPress(chat, wishes).catch((error) => ({ state: 'blocked', guidance: errorText(error) }));
}

/** Call it only when a reply has just ended, so that browsing old chats sends nothing. */
export async function summarizeIfDue(chat: OpenChat, wishes: Wishes = {}): Promise<void> {
  const { reading, thresholds } = chat;
  const handle = handleOf(chat);
  if (!reading?.messages || reading.tokens < thresholds.trigger || isRunning(handle.key)) return;
  const clearance = await clearanceFor(termsOf(chat, wishes));
  if (!clearance?.unattended || clearance.needsConsent) return;
  const request = wishes.request ?? (await noteRequestFor(chat, chat));
  const order = orderFor(chat, request, true, wishes);
  const span = spanOf(chat, request);
  if (!span) return;

  const rows = await modelSummaries(handle);
  const own = rows.filter((row) => row.chat === handle.key);
  // What is known of a partly read chat shifts as it scrolls, and must not be paid for again each time.
  const counted = reading.coverage === 'partial' ? own : [furthest(own, request.messages) ?? []].flat();
  const job = await loadJob(handle);
  const heldBack = job?.ended && job.recipe === clearance.recipe && NOT_SOON_AGAIN.includes(job.ended);
  const runs = [...counted, ...(heldBack ? [job.order] : [])];
  if (runs.some(({ atTokens }) => Math.abs(order.atTokens - atTokens) < STEP * thresholds.room)) return;
  if (furthest(rows, span)?.covers !== span.length) startJob(order, span, clearance);
}

/** The chat's job, taken up again if it was interrupted and its messages could not be stored with it. */
export async function resumedJob(chat: OpenChat): Promise<Job | undefined> {
  const handle = handleOf(chat);
  const job = await loadJob(handle);
  if (job && !job.ended && !isRunning(handle.key) && chat.reading?.messages) {
    resumeJob(job, (await noteRequestFor(chat, chat)).messages);
  }
  return job;
}
