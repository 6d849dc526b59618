/** The `jobs` table holds a chat's one job, the messages that it works on, and the answers that it has paid for. */
import type { Message } from '../../conversation/model';
import { db } from '../../store/db';
import type { ChatHandle } from '../../store/preferences';
import type { Answer } from '../client';
import type { Fault } from '../errors';
import type { ProviderId } from '../providers';
import type { Summarizer } from '../setup/store';
import { type Row, shelf } from './shelf';
import type { Cost } from './spend';

export interface Order {
  /** Not `ordinary` either where the user keeps no transcripts. */
  chat: ChatHandle;
  /** A temporary chat, or one in a private window. */
  secret: boolean;
  /** The site's origin, if the user added it. */
  selfHostedAt?: string;
  budget: number;
  atTokens: number;
  automatic: boolean;
  /** The chat's own server, in place of the chosen summarizer. */
  own?: Summarizer;
}

export interface Job {
  order: Order;
  provider: ProviderId;
  recipe: string;
  span: string;
  covers: number;
  cost: Cost;
  progress: number;
  /** Starts since the last finished request. */
  starts: number;
  /** Absent while there is work to do. A job that succeeds is deleted. */
  ended?: Fault | 'cancelled';
}

/** Long enough for a retry or an edit to find them. */
const STEPS_LAST_MS = 14 * 86_400_000;

type JobRow = Row & { job: Job };
type StepRow = Row & { answer: Answer; createdAt: number };

const jobs = shelf<JobRow>('jobs');
const steps = shelf<StepRow>('jobs');
const inputs = db.table<Row & { messages: readonly Message[] }, string>('jobs');

export async function loadJob(chat: ChatHandle): Promise<Job | undefined> {
  return (await jobs.get(chat, `job:${chat.key}`))?.job;
}

export async function saveJob(job: Job): Promise<void> {
  const { chat } = job.order;
  await jobs.put(chat, { id: `job:${chat.key}`, chat: chat.key, job });
  if (job.ended && chat.ordinary) await inputs.delete(`input:${chat.key}`);
}

export async function deleteJob(chat: ChatHandle): Promise<void> {
  await jobs.delete(chat, [`job:${chat.key}`, `input:${chat.key}`]);
  const paid = db.table<StepRow, string>('jobs').where('id').startsWith('step:');
  await paid.filter(({ createdAt }) => createdAt < Date.now() - STEPS_LAST_MS).delete();
}

export async function storedJobs(): Promise<Job[]> {
  return (await db.table<JobRow, string>('jobs').where('id').startsWith('job:').toArray()).map(({ job }) => job);
}

export async function saveInput(chat: string, messages: readonly Message[]): Promise<void> {
  await inputs.put({ id: `input:${chat}`, chat, messages });
}

export async function loadInput(chat: string): Promise<readonly Message[] | undefined> {
  return (await inputs.get(`input:${chat}`))?.messages;
}

export async function loadStep(chat: ChatHandle, key: string): Promise<Answer | undefined> {
  return (await steps.get(chat, `step:${chat.key}:${key}`))?.answer;
}

export async function saveStep(chat: ChatHandle, key: string, answer: Answer): Promise<void> {
  await steps.put(chat, { id: `step:${chat.key}:${key}`, chat: chat.key, answer, createdAt: Date.now() });
}
