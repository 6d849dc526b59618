import { contentHash } from '../conversation/hash';
import { type Conversation, type Coverage, isVisible, type Message, type Part, partText } from '../conversation/model';
import type { Counts } from '../store/counts';
import { type Anchor, findAnchor } from './anchor';
import type { Limits, TokenFamily } from './limits';
import { type Category, type HeavyItem, type Landmark, makeupOf, oldestInSight, paceOf, type Weighed } from './makeup';
import { roomOf } from './thresholds';
import { estimateTokens } from './tokens';

export interface Reading {
  /** The conversation as the model holds it, without the site's hidden prompt. */
  tokens: number;
  /** Visible messages on the active branch. */
  messages: number;
  coverage: Coverage;
  basis: 'measured' | 'counted' | 'estimated';
  /** Files of unknown size. */
  uncountedFiles: number;
  /** Content of a kind that we cannot read. */
  unknownParts: number;
  /** The model has read text that the site does not show, such as web pages. */
  withheld: boolean;
  /** The site has compacted this chat itself. */
  compacted: boolean;
  /** The part of `tokens` that the site or server reported. Only what came after it is our own count. */
  reported?: number;
  /** The share of the last request that was served from cache, from 0 to 1. */
  cacheShare?: number;
  breakdown: Partial<Record<Category, number>>;
  heaviest: HeavyItem[];
  /** Tokens a turn. Absent until there are two turns to go by. */
  pace?: number;
  /** On a site that drops old turns silently: the first message that the model probably still sees. */
  oldestInSight?: Landmark;
}

/** Where a site does not show its summary. Those seen on Claude had 2.6K to 10K tokens. */
const UNSEEN_SUMMARY_TOKENS = 6000;

function imageTokens({ width = 1024, height = 1024 }: Part & { type: 'image' }, family: TokenFamily): number {
  if (family.startsWith('claude')) return Math.min(1600, Math.ceil((width * height) / 750));
  if (family === 'gemini') return 258 * Math.min(4, Math.ceil(width / 768) * Math.ceil(height / 768));
  const scale = Math.min(1, 2048 / Math.max(width, height), 768 / Math.min(width, height));
  return 85 + 170 * Math.ceil((width * scale) / 512) * Math.ceil((height * scale) / 512);
}

/** What each part of a message adds to the context. New counts go into `counts`. */
function partTokens(message: Message, limits: Limits, counts: Counts): number[] {
  const key = contentHash(message);
  const texts = counts.get(key) ?? message.parts.map((part) => estimateTokens(partText(part), limits.family));
  // A reply that is still growing would leave an entry for every glimpse of it.
  if (!message.unfinished) counts.set(key, texts);
  return message.parts.map((part, index) => {
    if ('counted' in part && part.counted === false) return 0;
    if (part.type === 'thinking' && !limits.resendsThinking) return 0;
    if (part.type === 'image') return imageTokens(part, limits.family);
    return (part.type === 'file' ? part.tokens : undefined) ?? texts[index] ?? 0;
  });
}

/** What a part that has not been sent would add. */
export function unsentTokens(part: Part, limits: Limits): number {
  return part.type === 'image' ? imageTokens(part, limits.family) : estimateTokens(partText(part), limits.family);
}

function isUncountedFile(part: Part): boolean {
  return part.type === 'file' && part.counted !== false && !part.text && part.tokens === undefined;
}

const sum = (sizes: readonly number[]): number => sizes.reduce((total, size) => total + size, 0);

function weigh(messages: readonly Message[], from: number, limits: Limits, counts: Counts): Weighed[] {
  let seen = messages.slice(0, from).filter(isVisible).length;
  return messages.slice(from).map((message) => {
    const parts = partTokens(message, limits, counts);
    return { message, parts, tokens: sum(parts), position: isVisible(message) ? ++seen : seen + 1 };
  });
}

/** What only the page knows. */
export interface PageFacts {
  /** The user has picked another model since the last reply, so its counts no longer hold. */
  switched?: boolean;
  /** The site's own count of the whole context. */
  total?: number;
}

export function measure(
  conversation: Conversation,
  limits: Limits,
  counts: Counts,
  { switched, total }: PageFacts = {},
): Reading {
  const { messages, coverage } = conversation;
  const marker = messages.findLastIndex((message) => message.compaction);
  const summary = messages[marker]?.compaction;
  const summaryText = summary?.text ? estimateTokens(summary.text, limits.family) : UNSEEN_SUMMARY_TOKENS;
  const summaryTokens = summary ? (summary.tokens ?? summaryText) : 0;
  const held = weigh(messages, marker + 1, limits, counts);
  const estimate = summaryTokens + sum(held.map(({ tokens }) => tokens));

  const shown: Anchor | undefined = total ? { index: held.length - 1, usage: { total } } : undefined;
  const anchor = shown ?? (switched ? undefined : findAnchor(conversation, held, counts));
  const reported = anchor && Math.max(0, anchor.usage.total - limits.hiddenPrompt);
  const unreported = held.slice((anchor?.index ?? -1) + 1);
  const added = sum(unreported.map(({ tokens }) => tokens));
  const tokens = (reported ?? summaryTokens) + added;
  const { prompt, cached } = anchor?.usage ?? {};

  // A reported count includes what we cannot see, so only later parts leave a doubt.
  const parts = unreported.flatMap(({ message }) => message.parts);
  const exact = limits.family === 'o200k' && !summary && !parts.some((part) => part.type === 'image');
  const scale = estimate && coverage === 'complete' ? tokens / estimate : 1;
  const { breakdown, heaviest } = makeupOf(held, scale);
  if (summary) breakdown.summary = summaryTokens * scale;
  const pace = paceOf(held);
  return {
    tokens,
    messages: messages.filter(isVisible).length,
    coverage,
    basis: anchor && added === 0 ? 'measured' : exact ? 'counted' : 'estimated',
    uncountedFiles: parts.filter(isUncountedFile).length,
    unknownParts: parts.filter((part) => part.type === 'unknown').length,
    withheld: parts.some((part) => part.type === 'tool' && part.withheld),
    compacted: Boolean(summary),
    reported,
    cacheShare: prompt && cached !== undefined ? Math.min(1, cached / prompt) : undefined,
    breakdown,
    heaviest,
    pace: pace && Math.ceil(pace * scale),
    oldestInSight: limits.whenFull === 'forgets' && !anchor ? oldestInSight(held, roomOf(limits)) : undefined,
  };
}
