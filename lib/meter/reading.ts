import { contentHash } from '../conversation/hash';
import { type Conversation, type Coverage, isVisible, type Message, type Part, partText } from '../conversation/model';
import type { Counts } from '../store/counts';
import type { Limits, TokenFamily } from './limits';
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
}

/** The middle of the sizes seen where a site does not show its summary. */
const UNSEEN_SUMMARY_TOKENS = 6000;

function imageTokens({ width = 1024, height = 1024 }: Part & { type: 'image' }, family: TokenFamily): number {
  if (family.startsWith('claude')) return Math.min(1600, Math.ceil((width * height) / 750));
  if (family === 'gemini') return 258 * Math.min(4, Math.ceil(width / 768) * Math.ceil(height / 768));
  const scale = Math.min(1, 2048 / Math.max(width, height), 768 / Math.min(width, height));
  return 85 + 170 * Math.ceil((width * scale) / 512) * Math.ceil((height * scale) / 512);
}

/** What each part of a message adds to the context. New counts go into `counts`. */
export function partTokens(message: Message, limits: Limits, counts: Counts): number[] {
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

function isUncountedFile(part: Part): boolean {
  return part.type === 'file' && part.counted !== false && !part.text && part.tokens === undefined;
}

export function measure({ messages, coverage }: Conversation, limits: Limits, counts: Counts): Reading {
  const marker = messages.findLastIndex((message) => message.compaction);
  const summary = messages[marker]?.compaction;
  const held = messages.slice(marker + 1);
  const parts = held.flatMap((message) => message.parts);
  const summaryTokens = summary?.text ? estimateTokens(summary.text, limits.family) : UNSEEN_SUMMARY_TOKENS;
  const exact = limits.family === 'o200k' && !summary && !parts.some((part) => part.type === 'image');
  return {
    tokens: held
      .flatMap((message) => partTokens(message, limits, counts))
      .reduce((sum, tokens) => sum + tokens, summary ? (summary.tokens ?? summaryTokens) : 0),
    messages: messages.filter(isVisible).length,
    coverage,
    basis: exact ? 'counted' : 'estimated',
    uncountedFiles: parts.filter(isUncountedFile).length,
    unknownParts: parts.filter((part) => part.type === 'unknown').length,
    withheld: parts.some((part) => part.type === 'tool' && part.withheld),
    compacted: Boolean(summary),
  };
}
