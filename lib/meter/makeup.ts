/** What a chat is made of, and how fast it grows. */
import { isVisible, type Message, type Part, spokenText } from '../conversation/model';
import { findSignature } from '../note/signature';

export type Category = 'user' | 'replies' | 'files' | 'tools' | 'images' | 'thinking' | 'summary' | 'site';

/** A message that the model holds. */
export interface Weighed {
  message: Message;
  /** Its number among the visible messages, from 1. A hidden message has the number of the next visible one. */
  position: number;
  parts: number[];
  tokens: number;
}

/** Points the user to a message or to something in it. */
export interface Landmark {
  position: number;
  /** A file's or tool's name, or a message's first words. */
  label: string;
}

export interface HeavyItem extends Landmark {
  category: Category;
  tokens: number;
}

const HEAVIEST = 3;
const LABEL_CHARS = 60;
const PACE_TURNS = 10;

function categoryOf({ role }: Message, { type }: Part): Category {
  if (type === 'file') return 'files';
  if (type === 'image') return 'images';
  if (type === 'thinking') return 'thinking';
  if (type === 'context' || role === 'system') return 'site';
  if (type === 'tool' || role === 'tool') return 'tools';
  return role === 'user' ? 'user' : 'replies';
}

function labelOf(text: string): string {
  const words = [
    ...text
      .slice(0, 4 * LABEL_CHARS)
      .replace(/(?:```\w*|[\s#*`>])+/g, ' ')
      .trim(),
  ];
  return words.length > LABEL_CHARS ? `${words.slice(0, LABEL_CHARS).join('')}…` : words.join('');
}

/** The tokens of each category, and the heaviest parts. `scale` brings estimates in line with a reported total. */
export function makeupOf(
  held: readonly Weighed[],
  scale: number,
): { breakdown: Partial<Record<Category, number>>; heaviest: HeavyItem[] } {
  const items = held.flatMap(({ message, position, parts }) =>
    message.parts.map((part, index) => ({
      part,
      position,
      category: categoryOf(message, part),
      tokens: (parts[index] ?? 0) * scale,
    })),
  );
  const breakdown: Partial<Record<Category, number>> = {};
  for (const { category, tokens } of items) breakdown[category] = (breakdown[category] ?? 0) + tokens;
  const heaviest = items
    .filter(({ tokens }) => tokens > 0)
    .sort((one, other) => other.tokens - one.tokens)
    .slice(0, HEAVIEST)
    .map(({ part, tokens, ...place }) => ({
      ...place,
      tokens: Math.round(tokens),
      label: labelOf(('name' in part && part.name) || ('text' in part && part.text) || ''),
    }));
  return { breakdown, heaviest };
}

/** The tokens that a turn has lately added. A handoff note and the one largest turn are not what is to come. */
export function paceOf(held: readonly Weighed[]): number | undefined {
  const turns: { first: Message; tokens: number; answered: boolean }[] = [];
  for (const { message, tokens } of held) {
    if (message.role === 'user' && isVisible(message)) turns.push({ first: message, tokens: 0, answered: false });
    const turn = turns.at(-1);
    if (!turn) continue;
    turn.tokens += tokens;
    if (message.role === 'assistant') turn.answered = !message.unfinished;
  }
  const sizes = turns
    .slice(-PACE_TURNS)
    .filter(({ first, answered }) => answered && !findSignature(spokenText(first)))
    .map(({ tokens }) => tokens)
    .sort((one, other) => one - other);
  if (sizes.length >= 5) sizes.pop();
  const total = sizes.reduce((sum, size) => sum + size, 0);
  return sizes.length >= 2 && total > 0 ? Math.ceil(total / sizes.length) : undefined;
}

/** The oldest message that fits when a site keeps only the newest `room` tokens. Undefined while all fit. */
export function oldestInSight(held: readonly Weighed[], room: number): Landmark | undefined {
  let kept = 0;
  const lost = held.findLastIndex(({ tokens }) => {
    kept += tokens;
    return kept > room;
  });
  if (lost < 0) return undefined;
  const visible = held.filter(({ message }, index) => isVisible(message) && index > lost);
  const oldest = visible[0] ?? held.findLast(({ message }) => isVisible(message));
  return oldest && oldest.position > 1
    ? { position: oldest.position, label: labelOf(spokenText(oldest.message)) }
    : undefined;
}
