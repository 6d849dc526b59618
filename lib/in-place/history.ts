/** The chat's stored history, in the terms that a request is read in. */
import { isVisible, type Message, partText, spokenText } from '../conversation/model';
import type { Stage } from './plan';
import { IMAGE_WEIGHT, MESSAGE_WEIGHT, markOf, weigh } from './weight';

interface Traits {
  weight: number;
  mark: number;
  speaks: boolean;
}

const known = new WeakMap<Message['parts'], Traits>();

function traitsOf(message: Message): Traits {
  let traits = known.get(message.parts);
  if (!traits) {
    const words = spokenText(message);
    const sent = message.parts.filter(({ type }) => type !== 'thinking');
    const images = sent.filter(({ type }) => type === 'image').length;
    const weight = MESSAGE_WEIGHT + weigh(sent.map(partText).join('\n')) + IMAGE_WEIGHT * images;
    traits = { weight, mark: markOf(words), speaks: words.trim() !== '' };
    known.set(message.parts, traits);
  }
  return traits;
}

export function weighAll(messages: readonly Message[]): number {
  return messages.reduce((sum, message) => sum + traitsOf(message).weight, 0);
}

export function turnsOf(messages: readonly Message[]): Message[] {
  return messages.filter((each) => each.role === 'user' || (each.role === 'assistant' && traitsOf(each).speaks));
}

export function marksOf(messages: readonly Message[]): number[] {
  return turnsOf(messages).map((turn) => traitsOf(turn).mark);
}

/** How many messages stand before this turn. */
export function cutAt(messages: readonly Message[], turn: number): number {
  const first = turnsOf(messages)[turn];
  return turn && first ? messages.indexOf(first) : turn && messages.length;
}

export function withoutSystem(messages: readonly Message[]): Message[] {
  return messages.filter(({ role }) => role !== 'system');
}

/** The messages that a stage leaves out without summing them up. */
export function hiddenCount(stage: Stage | undefined, messages: readonly Message[]): number {
  return stage
    ? messages.slice(cutAt(messages, stage.summarized), cutAt(messages, stage.turns)).filter(isVisible).length
    : 0;
}
