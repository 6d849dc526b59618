/** Sentences about a meter that more than one surface shows. */
import type { Meter } from '../chat/protocol';
import { t } from '../i18n';
import type { HistoryFault } from '../sites/background-contract';
import { formatTokens } from './format';
import type { Limits } from './limits';

function whenFullText(whenFull: Limits['whenFull'], site: string): string {
  return {
    forgets: t('This chat is past its window: {site} now forgets the oldest messages without saying so.', { site }),
    compacts: t('This chat is past its window: {site} compacts older messages into a summary of its own.', { site }),
    stops: t('This chat is past its window: {site} stops accepting messages.', { site }),
    unknown: t('This chat is past its window: {site} may forget older messages or stop.', { site }),
  }[whenFull];
}

/** What the site does with a chat that is past its window, and what the model has lost by it. */
export function pastWindowText({ reading, limits, siteName }: Pick<Meter, 'reading' | 'limits' | 'siteName'>): string {
  const oldest = reading?.oldestInSight;
  // With the plan unknown, the window may be many times larger.
  if (!oldest || limits.plans) return whenFullText(limits.whenFull, siteName);
  const values = { ...oldest, site: siteName };
  return reading.coverage === 'complete'
    ? t(
        'This chat is past its window: {site} has probably lost sight of everything before message {position}, “{label}”.',
        values,
      )
    : t('This chat is past its window: {site} has probably lost sight of everything before “{label}”.', values);
}

export function triggerText({ thresholds, settings, siteName }: Meter): string {
  const values = { tokens: formatTokens(thresholds.trigger), percent: settings.triggerPercent, site: siteName };
  return {
    percent: t('{tokens}, which is {percent}% of the room', values),
    tokens: t('{tokens}, the token limit', values),
    'site-compacts': t('{tokens}, just before {site} compacts the chat itself', values),
    buffer: t('{tokens}, where the safety buffer begins', values),
  }[thresholds.reason];
}

export function windowSourceText({ limits, siteName }: Meter): string {
  if (limits.plans) return t('the smallest, until you name your plan');
  return {
    site: t('as {site} reports it', { site: siteName }),
    table: t('from our table of {date}', { date: limits.asOf ?? '' }),
    guess: t('a guess, since none is published'),
    user: t('set by you'),
  }[limits.source];
}

function faultText(fault: HistoryFault, site: string): string {
  return {
    'rate-limited': t('{site} is limiting requests for now.', { site }),
    'signed-out': t('{site} refused the request. You may need to sign in again.', { site }),
    'not-found': t('{site} did not find this chat’s history.', { site }),
    unreadable: t('{site} answered with something other than this chat’s history.', { site }),
    'too-large': t('This chat’s history is too large to read.'),
    offline: t('{site} could not be reached.', { site }),
  }[fault];
}

/** What keeps the reading from being whole and current. */
export function problemTexts({ reading, fault, source, lopsided, siteName }: Meter): string[] {
  const partial = reading?.coverage === 'partial';
  return [
    fault && faultText(fault, siteName),
    fault && source === 'history' && !partial && t('This is the last good reading, and may be stale.'),
    partial && t('Partial: only some of this chat’s messages could be read.'),
    lopsided && t('The page shows only one side of the chat to Respool. {site} may have changed.', { site: siteName }),
  ].filter((text) => typeof text === 'string');
}
