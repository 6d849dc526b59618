/**
 * What the background hands to the page before a send. Requests carry no ids, so both sides count turns: every user
 * message, and every reply that has words. Calls and their results lie between turns, and cuts fall at user turns.
 */

export interface Stage {
  /** How many of the first turns are left out of the request. */
  turns: number;
  /** How many of those the text sums up. The rest are hidden. */
  summarized: number;
  /** It opens the first message that stays. */
  text: string;
}

export interface Plan {
  /** One for each turn of the chat. */
  marks: number[];
  /** Oldest first. The last one that still holds is used, so an edit falls back to the summary before it. */
  stages: Stage[];
  window: number;
  /** The model's tokens for one unit of `weigh`. */
  rate: number;
  pins: string[];
  /** The app drops old turns by itself, so its request may begin at any turn. */
  trims: boolean;
}

/** What the page tells the background about a request that has left. */
export interface Report {
  /** The weight of the system messages and tool definitions. */
  overhead: number;
  /** No stage fitted, so the page made this one. */
  hid?: Stage;
  /** The request holds a conversation, and no stage could be found in it. */
  missed?: boolean;
}

/** The share of the window that no request enters: the safety buffer. */
const BUFFER_SHARE = 0.1;
const MOST_REPLY_SHARE = 0.25;

/** The most that a request may take. Room for the reply lies outside it. */
export function requestLimit(window: number, maxReply = 0): number {
  return window - Math.max(BUFFER_SHARE * window, Math.min(maxReply, MOST_REPLY_SHARE * window));
}
