/** Shortens one outgoing request by a plan that was made beforehand. It runs during the send, so it waits for nothing. */
import { numberAt, parseJson } from '../sites/json';
import { type Plan, type Report, requestLimit, type Stage } from './plan';
import {
  type ChatRequest,
  hasMark,
  isInstruction,
  isUser,
  overheadOf,
  readRequest,
  weighMessage,
  writeRequest,
} from './request';
import { weigh } from './weight';

export interface Rewritten {
  /** Absent when the request goes out as it is. */
  body?: string;
  report: Report;
}

/** Where the request's turns lie among the chat's. */
interface Match {
  /** The chat's turn that the request begins with. */
  offset: number;
  /** From there on, how many are unchanged. */
  same: number;
}

const UNTOUCHED: Stage = { turns: 0, summarized: 0, text: '' };

/** Anything with fewer has no history to shorten. A request for a title is one message. */
export function hasHistory(request: ChatRequest): boolean {
  return request.messages.filter(isUser).length > 1;
}

function locate({ messages, turns }: ChatRequest, { marks, trims }: Plan): Match | undefined {
  const agrees = (turn: number, offset: number): boolean => hasMark(messages[turns[turn] ?? -1], marks[offset + turn]);
  let best = { offset: 0, same: 0 };
  for (let offset = 0; offset < (trims ? marks.length : 1); offset++) {
    let same = 0;
    while (same < turns.length && agrees(same, offset)) same++;
    if (same > best.same) best = { offset, same };
  }
  if (best.same || !marks.length) return best;
  // The first message may have been edited in place.
  const shared = turns.slice(0, marks.length);
  return 2 * shared.filter((_, turn) => agrees(turn, 0)).length >= shared.length ? best : undefined;
}

/** These words are for the model. */
function hiddenText(pins: string[]): string {
  const notice = 'Earlier messages of this chat were left out to fit the context window.';
  return `[${[notice, ...(pins.length ? ['I pinned these, and they still hold:', ...pins] : [])].join('\n\n')}]`;
}

/** Hides the older half of what is left, again and again, until the request fits. The last user turn always stays. */
function hideToFit(request: ChatRequest, plan: Plan, offset: number, stage: Stage): Stage {
  const { messages, turns } = request;
  const room = requestLimit(request.window ?? plan.window, request.maxReply) / plan.rate - overheadOf(request);
  const first = Math.max(0, stage.turns - offset);
  // The weight from each message to the end. It is not taken further back than could ever fit.
  const from = new Array<number>(messages.length).fill(Number.POSITIVE_INFINITY);
  for (let index = messages.length - 1, sum = 0; index >= (turns[first] ?? 0) && sum <= room; index--) {
    sum += isInstruction(messages[index]) ? 0 : weighMessage(messages[index]);
    from[index] = sum;
  }
  const fits = (turn: number, text: string): boolean => (from[turns[turn] ?? 0] ?? 0) + weigh(text) <= room;
  if (fits(first, stage.text)) return stage;

  const asked = turns.flatMap((index, turn) => (isUser(messages[index]) ? [turn] : []));
  const last = asked.at(-1) ?? 0;
  const cuts: number[] = [];
  for (let cut = first; cut < last; cuts.push(cut)) {
    const middle = (cut + last) / 2;
    cut = asked.find((turn) => turn >= middle) ?? last;
  }
  const texts = [...(stage.summarized ? [stage] : []), { summarized: 0, text: hiddenText(plan.pins) }];
  for (const { summarized, text } of texts) {
    const cut = [...cuts, last].find((turn) => fits(turn, text));
    if (cut !== undefined) return { turns: offset + cut, summarized, text };
  }
  return { ...UNTOUCHED, turns: offset + last };
}

/** Undefined for a request that is not this chat's history. */
export function rewrite(request: ChatRequest, plan: Plan): Rewritten | undefined {
  const match = locate(request, plan);
  const { offset = 0, same = 0 } = match ?? {};
  const startOf = ({ turns }: Stage): number => request.turns[turns - offset] ?? -1;
  const planned = plan.stages.findLast(
    (stage) => stage.turns <= offset + same && isUser(request.messages[startOf(stage)]),
  );
  const missed = plan.trims && plan.stages.length > 0 && !planned && same < request.turns.length;
  if (!match && !missed) return undefined;
  const report = { overhead: overheadOf(request), missed };
  if (!match) return { report };
  const stage = hideToFit(request, plan, offset, planned ?? UNTOUCHED);
  if (stage === UNTOUCHED) return { report };
  const body = writeRequest(request, startOf(stage), stage.text);
  return { body, report: stage === planned ? report : { ...report, missed: false, hid: stage } };
}

/** A server that refuses a request as too long says how long it was, and that beats our estimate. */
export function correctedPlan(plan: Plan, sent: string, refusal: string): Plan | undefined {
  const answer = parseJson(refusal);
  const [tokens, window] = [numberAt(answer, 'error', 'n_prompt_tokens'), numberAt(answer, 'error', 'n_ctx')];
  const request = readRequest(sent);
  if (!tokens || !window || !request) return undefined;
  const conversation = request.messages.filter((message) => !isInstruction(message));
  const weight = conversation.reduce<number>((sum, message) => sum + weighMessage(message), overheadOf(request));
  return { ...plan, window, rate: tokens / weight };
}
