/**
 * One job a chat, whichever tab asks. Each finished request is saved before the next is sent, so a job that starts
 * again, after a killed worker or a restart, replays them and pays only for the rest.
 */
import { Dexie } from 'dexie';
import { browser } from 'wxt/browser';
import { spanHash } from '../../conversation/hash';
import type { Message } from '../../conversation/model';
import { emitter } from '../../messaging/emitter';
import { tryWrite } from '../../store/disk-fault';
import type { ChatHandle } from '../../store/preferences';
import { openModel } from '../clients';
import { type Fault, SummarizerError } from '../errors';
import type { ProviderId } from '../providers';
import { loadChoices, requireAccess } from '../setup/store';
import { forecast, type Steps, summarize, type Work } from '../summarize';
import { type Clearance, clearanceFor } from './clearance';
import { yielding } from './give-way';
import * as store from './job-store';
import { keepingAlive } from './keep-alive';
import { type Cost, fitsCap, metered, priced, sumOf } from './spend';
import { furthest, modelSummaries, type SummaryRow, saveSummary } from './summaries';

export const WAKE_ALARM = 'summary-jobs';

/** A job that takes the worker down with it every time must not be paid for without end. */
const MOST_STARTS = 5;

const running = new Map<string, { stop: AbortController; settled: Promise<void> }>();

export interface JobNews {
  chat: ChatHandle;
  summary?: SummaryRow;
  failed?: { fault: Fault; provider: ProviderId };
}

/** A chat's job has begun or ended. */
export const jobChanged = emitter<JobNews>();

export function isRunning(chat: string): boolean {
  return running.has(chat);
}

/** After a change of model or instructions, a press starts from the originals. An automatic run never pays for that. */
export async function workFor(order: store.Order, messages: readonly Message[], clearance: Clearance): Promise<Work> {
  const usable = (await modelSummaries(order.chat)).filter(
    ({ recipe }) => order.automatic || recipe === clearance.recipe,
  );
  return { messages, previous: furthest(usable, messages), instructions: clearance.instructions, budget: order.budget };
}

export function estimateOf({ connection: { provider }, model }: Clearance, work: Work): Cost {
  const requests = forecast({ provider, window: model.window ?? 0, maxOutput: model.maxOutput }, work);
  return { ...sumOf(requests.map((usage) => priced(usage, model.price))), estimated: true };
}

/** Settings, grants and policy may change while a job runs or lies stopped, so this is asked before every request. */
async function stillCleared({ order, recipe }: store.Job): Promise<Clearance> {
  const clearance = await clearanceFor(order);
  const cleared = clearance?.recipe === recipe && !clearance.needsConsent && (clearance.unattended || !order.automatic);
  // The job is gone when its chat was deleted.
  const stored = await store.loadJob(order.chat);
  if (!cleared || !stored || stored.ended) throw new DOMException('The job was withdrawn', 'AbortError');
  await requireAccess(clearance.connection);
  return clearance;
}

async function carryOut(job: store.Job, messages: readonly Message[], signal: AbortSignal): Promise<SummaryRow> {
  const { chat, automatic, atTokens } = job.order;
  const clearance = await stillCleared(job);
  const { connection } = clearance;
  const work = await workFor(job.order, messages, clearance);
  if (++job.starts > MOST_STARTS) throw new SummarizerError('broken', connection.provider);
  await store.saveJob(job);
  // Half a job would cost money and give nothing.
  if (automatic && !job.progress && !(await fitsCap(estimateOf(clearance, work), await loadChoices()))) {
    throw new SummarizerError('capped', connection.provider);
  }
  const paid = metered(await openModel(connection, clearance.model, signal), {
    chat: chat.ordinary ? chat.key : '',
    cap: automatic ? loadChoices : undefined,
    onCharge(cost) {
      job.cost = sumOf([job.cost, cost]);
    },
  });
  const model = yielding(
    { ...paid, complete: (ask, signal) => stillCleared(job).then(() => paid.complete(ask, signal)) },
    connection.address,
  );
  const steps: Steps = {
    get: (key) => store.loadStep(chat, key),
    async put(key, answer) {
      await stillCleared(job);
      await store.saveStep(chat, key, answer);
      job.starts = 1;
    },
  };
  const summary = await summarize(model, work, {
    signal,
    steps,
    async onProgress(share) {
      if (share <= job.progress) return;
      job.progress = share;
      await store.saveJob(job);
    },
  });
  const { span, recipe, cost } = job;
  const made = { summarizer: connection.provider, model: model.id, recipe, atTokens, cost, createdAt: Date.now() };
  return { id: `${chat.key}:${span}`, chat: chat.key, span, ...summary, ...made };
}

async function run(job: store.Job, work: () => Promise<SummaryRow>): Promise<JobNews> {
  const { chat } = job.order;
  try {
    const summary = await work();
    await saveSummary(chat, summary);
    await store.deleteJob(chat);
    return { chat, summary };
  } catch (error) {
    const stopped = error instanceof DOMException && error.name === 'AbortError';
    const unforeseen = error instanceof Dexie.DexieError ? 'not-stored' : 'broken';
    const ended = stopped ? 'cancelled' : error instanceof SummarizerError ? error.fault : unforeseen;
    await tryWrite(async () => (await store.loadJob(chat)) && store.saveJob({ ...job, ended }));
    return { chat, failed: ended === 'cancelled' ? undefined : { fault: ended, provider: job.provider } };
  }
}

/** False when the chat's job is running already. `prepare` stores what a new job needs in order to be resumed. */
function launch(job: store.Job, messages: readonly Message[], prepare?: () => Promise<void>): boolean {
  const { chat } = job.order;
  if (running.has(chat.key)) return false;
  const stop = new AbortController();
  const work = async (): Promise<SummaryRow> => {
    await prepare?.();
    await browser.alarms.create(WAKE_ALARM, { periodInMinutes: 0.5 });
    jobChanged.emit({ chat });
    return carryOut(job, messages, stop.signal);
  };
  const settled = keepingAlive(() => run(job, work)).then((news) => {
    running.delete(chat.key);
    jobChanged.emit(news);
  });
  running.set(chat.key, { stop, settled });
  return true;
}

/** An ordinary chat's messages are stored with the job, so that it can resume with no tab open. */
export function startJob(order: store.Order, messages: readonly Message[], clearance: Clearance): boolean {
  const job: store.Job = {
    order,
    provider: clearance.connection.provider,
    recipe: clearance.recipe,
    span: spanHash(messages),
    covers: messages.length,
    cost: sumOf([]),
    progress: 0,
    starts: 0,
  };
  return launch(job, messages, async () => {
    if (order.chat.ordinary) await store.saveInput(order.chat.key, messages);
    await store.saveJob(job);
  });
}

/** Takes up an interrupted job, if it is about the first of these messages. */
export function resumeJob(job: store.Job, messages: readonly Message[]): boolean {
  const input = messages.slice(0, job.covers);
  return !job.ended && spanHash(input) === job.span && launch(job, input);
}

export async function resumeStoredJobs(): Promise<void> {
  for (const job of await store.storedJobs()) {
    const messages = job.ended || isRunning(job.order.chat.key) ? undefined : await store.loadInput(job.order.chat.key);
    if (messages) resumeJob(job, messages);
  }
  if (running.size === 0) await browser.alarms.clear(WAKE_ALARM);
}

export async function cancelJob(chat: ChatHandle): Promise<void> {
  const active = running.get(chat.key);
  active?.stop.abort();
  await active?.settled;
  const job = await store.loadJob(chat);
  if (job && !job.ended) await store.saveJob({ ...job, ended: 'cancelled' });
  jobChanged.emit({ chat });
}
