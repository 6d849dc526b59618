/** What the page shows at the cut. */
import { isVisible, type Message } from '../conversation/model';
import { t } from '../i18n';
import { formatTokens } from '../meter/format';
import { cutAt, hiddenCount, weighAll } from './history';
import { requestLimit, type Stage } from './plan';
import type { Standing } from './standing';
import { weigh } from './weight';

export interface Marker {
  /** The first message that stays: its id, and how many of the user's messages stand before it. */
  at: { id?: string; asked: number };
  /** Counts of messages. */
  summarized: number;
  hidden: number;
  text: string;
  tokensBefore: number;
  tokensAfter: number;
  /** Present when the full history would not fit. */
  undoWarning?: string;
}

export function overfullText(messages: readonly Message[], { rate, limits }: Standing): string | undefined {
  const tokens = limits.hiddenPrompt + weighAll(messages) * rate;
  if (tokens <= requestLimit(limits.window)) return undefined;
  return t(
    'The full history has about {tokens} tokens and will not fit in the window of {window}. Without a summary, the oldest messages are hidden when you send.',
    { tokens: formatTokens(tokens), window: formatTokens(limits.window) },
  );
}

export function markerOf(stage: Stage, messages: readonly Message[], standing: Standing): Marker {
  const before = messages.slice(0, cutAt(messages, stage.turns));
  const hidden = hiddenCount(stage, messages);
  return {
    at: { id: messages[before.length]?.id, asked: before.filter(({ role }) => role === 'user').length },
    summarized: before.filter(isVisible).length - hidden,
    hidden,
    text: stage.text,
    tokensBefore: Math.round(weighAll(before) * standing.rate),
    tokensAfter: Math.round(weigh(stage.text) * standing.rate),
    undoWarning: overfullText(messages, standing),
  };
}
