/** A meter in brief, for the ring and the popup. */
import type { Meter } from '../chat/protocol';
import { t } from '../i18n';
import { formatTokens, percentOf } from './format';
import type { Reading } from './reading';

export type Level = 'unknown' | 'normal' | 'trigger' | 'full';

export function levelOf({ reading, thresholds }: Meter): Level {
  if (!reading) return 'unknown';
  if (reading.tokens > thresholds.room) return 'full';
  return reading.tokens >= thresholds.trigger ? 'trigger' : 'normal';
}

/** The chat may be larger than the figure. A provider's count is whole even where we have read only part of the chat. */
export function isFloor({ coverage, reported }: Reading): boolean {
  return coverage === 'partial' && reported === undefined;
}

export function usageText({ reading, thresholds }: Meter): string {
  if (!reading) return t('This chat could not be read');
  const values = {
    used: formatTokens(reading.tokens),
    room: formatTokens(thresholds.room),
    percent: percentOf(reading.tokens, thresholds.room),
  };
  return isFloor(reading)
    ? t('at least {used} / {room} tokens ({percent}%)', values)
    : t('{used} / {room} tokens ({percent}%)', values);
}

export function maxOutputText({ limits }: Meter): string | undefined {
  return limits.maxOutput ? t('Max output: {tokens} tokens', { tokens: formatTokens(limits.maxOutput) }) : undefined;
}
