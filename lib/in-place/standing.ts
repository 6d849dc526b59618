/** A chat as its model gets it: the summary and the turns after it. The ring measures this. */
import type { Conversation, Message } from '../conversation/model';
import type { Limits } from '../meter/limits';
import { cutAt, weighAll, withoutSystem } from './history';
import type { Stage } from './plan';
import { type Compaction, stagesThatHold } from './record';
import { weigh } from './weight';

export interface Standing {
  record: Compaction;
  /** The one in force on this branch. */
  stage?: Stage;
  rate: number;
  /** Our own estimate of the conversation as sent, in the model's tokens. */
  tokens: number;
  /** For measuring only. */
  sent: Conversation;
  limits: Limits;
}

/** In a shorter prompt, the template's own words would distort the rate. */
const FEWEST_MEASURED = 256;
/** No tokenizer is this thrifty: the count is of a shortened request whose record is gone. */
const IMPOSSIBLE_RATE = 0.55;
const LOWEST_RATE = 0.8;
const HIGHEST_RATE = 6;

function measuredRate(held: readonly Message[], fixedWeight: number): number | undefined {
  const index = held.findLastIndex(({ usage }) => usage?.prompt);
  const prompt = held[index]?.usage?.prompt;
  if (!prompt) return undefined;
  const weight = fixedWeight + weighAll(held.slice(0, index));
  return Math.max(prompt, weight) < FEWEST_MEASURED ? undefined : prompt / weight;
}

const uncounted = (message: Message): Message => (message.usage ? { ...message, usage: undefined } : message);

export function standingOf(conversation: Conversation, record: Compaction, limits: Limits): Standing {
  const messages = withoutSystem(conversation.messages);
  const holding = stagesThatHold(record, messages);
  const stage = holding.at(-1);
  const cut = cutAt(messages, stage?.turns ?? 0);
  const since = holding.length === record.stages.length ? record.changedAt : Number.POSITIVE_INFINITY;
  const held = messages.slice(cut).map((message) => ((message.time ?? 0) < since ? uncounted(message) : message));

  const system = weighAll(conversation.messages.filter(({ role }) => role === 'system'));
  const overhead = Math.max(system, record.overhead ?? 0);
  const summary = weigh(stage?.text ?? '');
  const measured = measuredRate(held, overhead + summary);
  const believable = measured === undefined || measured >= IMPOSSIBLE_RATE;
  const rate = Math.min(HIGHEST_RATE, Math.max(LOWEST_RATE, (believable && measured) || record.rate || 1));

  const compaction = { tokens: Math.round(summary * rate) };
  const before = messages
    .slice(0, cut)
    .map((message, index) => (index === cut - 1 ? { ...message, compaction } : message));
  return {
    record,
    stage,
    rate,
    tokens: Math.round((summary + weighAll(held)) * rate),
    sent: { ...conversation, messages: before.concat(believable ? held : held.map(uncounted)) },
    limits: { ...limits, hiddenPrompt: limits.hiddenPrompt + Math.round(overhead * rate) },
  };
}
