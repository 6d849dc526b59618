/** What the content script and the background tell each other about the open chat. */
import type { Limits } from '../meter/limits';
import type { Reading } from '../meter/reading';
import type { Thresholds } from '../meter/thresholds';
import type { HistoryFault } from '../sites/background-contract';
import type { Account, Place, Snapshot } from '../sites/page-contract';
import type { ResolvedSettings, Settings } from '../store/settings';
import type { ChatLimits } from './chat-limits';

/** All that the background needs to take up a tab's chat, even after a restart. */
export interface TabView {
  url: string;
  place: Place;
  account: Account;
  /** Stands in for the chat's id until it has one. */
  visit: string;
  /** The visit began in a new chat, so what was chosen there may belong to this one. */
  beganNew: boolean;
  /** The page has shown every message since the first. */
  fromStart: boolean;
  /** When the address gained its id under turns that were there already, while nothing has shown whose they are. */
  carriedAt?: number;
  modelLabel?: string;
  /** The last few messages on the page. */
  tail: Snapshot;
  /** Why the last history read failed, so that a restarted worker does not try again unasked. */
  fault?: HistoryFault;
}

/** How long a site may go on showing the chat that was left. */
export const CARRY_DOUBT_MS = 5000;

/** Why the page asks, weakest first. Only the last three always read the history. */
export const CAUSES = ['refresh', 'changed', 'replied', 'opened', 'retry'] as const;
export type Cause = (typeof CAUSES)[number];

export interface HintAction {
  label: string;
  /** `handoff` is the page's to run; any other goes to the source of the hint. */
  value: string;
}

/** One line at the composer. */
export interface Hint {
  id: string;
  text: string;
  tone?: 'warning';
  actions?: HintAction[];
  /** It goes under the composer, where room can be made. */
  under?: true;
}

export interface Meter {
  siteName: string;
  /** Absent when nothing could be read. It is never shown as zero. */
  reading?: Reading;
  limits: Limits;
  thresholds: Thresholds;
  settings: Settings;
  sources: ResolvedSettings['sources'];
  planChoice?: ChatLimits['planChoice'];
  source: 'history' | 'page';
  /** With `source: 'history'`, the reading is the last good one. */
  fault?: HistoryFault;
  /** The page's markup gives only one speaker. */
  lopsided: boolean;
  ordinary: boolean;
  hint?: Hint;
}

/** The page's answer to a request of the background's. */
export interface FetchAnswer {
  status: number;
  retryAfter: string | null;
  /** The browser holds a blob's bytes, so they never pass through the page's thread. */
  body: Blob;
}
