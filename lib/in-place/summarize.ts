/** Makes a stage with the handoff's planner and note writer. */
import type { Message } from '../conversation/model';
import { planCut } from '../note/plan';
import type { ModelSummary, NoteRequest } from '../note/request';
import { writeNote } from '../note/write-note';
import { cutAt, turnsOf, weighAll } from './history';
import type { Stage } from './plan';
import { weigh } from './weight';

/** Our sizes are estimates, and the drain target is a ceiling. */
const MARGIN = 0.9;
/** Recent turns that take more of the target than this leave too little for a summary, and go into it. */
const MOST_RECENT_SHARE = 0.6;

export type InPlaceRequest = NoteRequest & { cut: number };

export interface Aim {
  drain: number;
  rate: number;
  /** A reply is on its way, so its turn has to stay. */
  answering: boolean;
}

/** A handoff's request, made over so that the note and the turns that stay are within the drain target together. */
export function inPlaceRequest(
  handoff: NoteRequest,
  { drain, rate, answering }: Aim,
  summary?: ModelSummary,
): InPlaceRequest {
  const { messages } = handoff;
  const target = MARGIN * drain;
  const count = (text: string): number => Math.ceil(weigh(text) * rate);
  const request: NoteRequest = { ...handoff, count, summary, purpose: 'in-place', maxChars: undefined, recall: false };
  const sizeFrom = (start: number): number => weighAll(messages.slice(start)) * rate;
  let cut = Math.max(planCut({ ...request, budget: target }), summary?.covers ?? 0);
  if (!answering && sizeFrom(cut) > MOST_RECENT_SHARE * target) cut = messages.length;
  return { ...request, cut, budget: Math.floor(Math.min(handoff.budget, target - sizeFrom(cut))) };
}

/**
 * `own` are this chat's messages. The request's may begin with an earlier chat's, so the two are lined up at their
 * ends. Undefined when it would save nothing. Throws a message for the user when no note fits.
 */
export function writeStage(request: InPlaceRequest, own: readonly Message[]): Stage | undefined {
  const turnsBefore = (cut: number): number => turnsOf(own).length - turnsOf(request.messages.slice(cut)).length;
  if (turnsBefore(request.cut) <= 0) return undefined;
  const { text, cut } = writeNote(request);
  const turns = turnsBefore(cut);
  return weigh(text) < weighAll(own.slice(0, cutAt(own, turns))) ? { turns, summarized: turns, text } : undefined;
}
