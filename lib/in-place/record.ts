/** What is kept about one chat's compaction. */
import type { Message } from '../conversation/model';
import { marksOf, turnsOf } from './history';
import type { Report, Stage } from './plan';

export interface Compaction {
  /** Of the turns that the stages leave out. */
  marks: number[];
  stages: Stage[];
  /** When the request's start last changed. The server's counts from before then describe another prompt. */
  changedAt: number;
  /** The last that was measured. */
  rate?: number;
  /** As last reported by the page. */
  overhead?: number;
  /** Names the pins and the user's corrections that the stages carry. */
  carried?: string;
  /** Names the chat and settings that the last attempt was for, so that it is not made again. */
  tried?: string;
  /** Why that attempt gave no summary. */
  failure?: string;
  /** Nothing is summarized until the user asks. */
  paused?: 'undone' | 'missed';
  /** The user has asked. */
  wanted?: boolean;
  /** How many messages the last request went without, before a summary took their place. */
  wereHidden?: number;
}

export const NO_COMPACTION: Compaction = { marks: [], stages: [], changedAt: 0 };

/** Each holds a whole summary. An edit further back than all of them is summarized anew. */
const MOST_STAGES = 8;

/** The stages whose turns still open this branch, unchanged. */
export function stagesThatHold({ marks, stages }: Compaction, messages: readonly Message[]): Stage[] {
  if (!stages.length) return stages;
  const [turns, now] = [turnsOf(messages), marksOf(messages)];
  let same = 0;
  while (same < marks.length && marks[same] === now[same]) same++;
  return stages.filter((stage) => stage.turns <= same && turns[stage.turns]?.role !== 'assistant');
}

export function withStages(record: Compaction, stages: Stage[], messages: readonly Message[]): Compaction {
  const marks = marksOf(messages).slice(0, stages.at(-1)?.turns ?? 0);
  return { ...record, marks, stages: stages.slice(-MOST_STAGES), changedAt: Date.now(), wereHidden: undefined };
}

/** A stage that hides messages serves only until the next one. */
export function withStage(record: Compaction, stage: Stage, messages: readonly Message[]): Compaction {
  const earlier = record.stages.filter(({ turns, summarized }) => turns === summarized && turns < stage.turns);
  return withStages(record, [...earlier, stage], messages);
}

/** Drops the stages that an edit has overtaken, and takes in what the page did. */
export function reconcile(old: Compaction, messages: readonly Message[], report?: Report): Compaction {
  const holding = stagesThatHold(old, messages);
  const intact = holding.length === old.stages.length;
  let record = intact ? old : withStages(old, holding, messages);
  if (report && report.overhead !== (record.overhead ?? 0)) record = { ...record, overhead: report.overhead };
  if (report?.hid) return withStage(record, report.hid, messages);
  // The summary is not reaching the model, so the ring must not say that it is.
  if (report?.missed && intact && holding.length) return { ...withStages(record, [], messages), paused: 'missed' };
  return record;
}
