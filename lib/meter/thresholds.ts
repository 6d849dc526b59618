import { DEFAULT_SETTINGS, type NoteSize, type Settings } from '../store/settings';
import type { Limits } from './limits';

export type TriggerReason = 'percent' | 'tokens' | 'site-compacts' | 'buffer';

/** All in tokens of conversation, without the site's hidden prompt. */
export interface Thresholds {
  room: number;
  trigger: number;
  reason: TriggerReason;
  drain: number;
}

const BUFFER_SHARE = 0.1;
const BEFORE_SITE_COMPACTS = 0.9;

/** The hidden prompt is an estimate, and may exceed a window that the user typed. */
export function roomOf({ window, hiddenPrompt }: Pick<Limits, 'window' | 'hiddenPrompt'>): number {
  return Math.round(Math.max(window - hiddenPrompt, window / 10));
}

export function thresholdsOf(limits: Limits, settings: Settings): Thresholds {
  const withoutPrompt = (window: number): number => roomOf({ ...limits, window });
  const room = roomOf(limits);
  const reserve = Math.min(limits.maxOutput ?? room, BUFFER_SHARE * room);
  const candidates: [TriggerReason, number][] = [
    ['percent', (settings.triggerPercent * room) / 100],
    ['tokens', settings.triggerTokens ?? Infinity],
    ['site-compacts', limits.compactsAt ? BEFORE_SITE_COMPACTS * withoutPrompt(limits.compactsAt) : Infinity],
    ['buffer', (1 - BUFFER_SHARE) * room - reserve],
  ];
  const [reason, trigger] = candidates.reduce((first, other) => (other[1] < first[1] ? other : first));
  // Layers can combine into a drain target above the trigger; the defaults' proportion then holds.
  const pair = settings.drainPercent < settings.triggerPercent ? settings : DEFAULT_SETTINGS;
  const drain = (trigger * pair.drainPercent) / pair.triggerPercent;
  return { room, reason, trigger: Math.round(trigger), drain: Math.min(Math.round(drain), Math.round(trigger) - 1) };
}

export function noteBudget(size: NoteSize, { room, drain }: Thresholds): number {
  return Math.floor(
    Math.min(drain, { brief: Math.min(3000, room / 4), standard: Math.min(8000, room / 4), full: drain }[size]),
  );
}
