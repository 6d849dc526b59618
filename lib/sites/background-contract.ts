/** What a site's `background.ts` exports by default. It is pure: requests go through the context it is given. */
import type { ChatFacts, Message } from '../conversation/model';
import type { Limits } from '../meter/limits';
import type { Account, Place, SiteRequest } from './page-contract';

export interface SiteContext {
  url: URL;
  place: Place;
  account: Account;
  /** The body of a history request. Throws `HistoryError` on any status but 200. */
  get(request: SiteRequest): Promise<string>;
  /** The body of a request that seldom changes, such as a model list. Cached; undefined on any failure. */
  lookup(request: SiteRequest): Promise<string | undefined>;
}

export interface HistoryPage extends ChatFacts {
  /** A run of the active branch, oldest first. Pages may overlap; the caller joins and links them. */
  messages: Message[];
  /** This page holds the first message of the chat. */
  reachesStart: boolean;
  /** Every message of every branch, where the site sends them and lets the view differ from its own leaf. */
  tree?: Message[];
}

export interface LimitsQuery extends ChatFacts {
  /** The model picker's text. It is newer than `model` after a switch, and all there is in a new chat. */
  modelLabel?: string;
  /** From the site's account, else the user's answer to `Limits.plans`. */
  plan?: string;
}

export interface SiteBackground {
  /**
   * Yields the newest page first. The caller stops asking once it meets messages that it has, so no request may be
   * made ahead of need. A body that is not this chat's history throws `HistoryError`; it is never an empty chat.
   * Absent where only the page can be read.
   */
  history?(chatId: string, context: SiteContext): AsyncGenerator<HistoryPage>;
  /** The history says whether a chat is temporary, and the address of one may not. */
  historyTellsTemporary?: true;
  /** A chat can be moved between projects, and the history names the one that holds it now. */
  movesChats?: true;
  /** `lookup` yields undefined when no tab of the site is at hand, as for a handoff from another site. */
  limits(query: LimitsQuery, lookup: SiteContext['lookup']): Promise<Limits>;
  /** A new chat in the same account, project and privacy mode as the chat at `url`. A null project overrules the address. */
  freshUrl(url: URL, facts: Omit<ChatFacts, 'project'> & { project?: string | null }): string;
}

export type HistoryFault = 'rate-limited' | 'signed-out' | 'not-found' | 'unreadable' | 'too-large' | 'offline';

export class HistoryError extends Error {
  constructor(
    readonly fault: HistoryFault,
    readonly status?: number,
    readonly retryAfterMs?: number,
  ) {
    super(`History could not be read: ${fault}`);
  }
}
