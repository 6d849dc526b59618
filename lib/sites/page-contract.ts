/** What a site's `page.ts` exports by default. It runs in the chat page: keep it small and free of background imports. */

/** What an address says. */
export interface Place {
  /** Absent in a new chat. */
  chatId?: string;
  /** The id is a stand-in that the site will replace; its endpoints do not know it. */
  provisional?: boolean;
  temporary?: boolean;
  project?: string;
}

/** A request that the background asks the page to make. The page adds the credentials, which never leave it. */
export interface SiteRequest {
  /** Relative to the site's origin. */
  path: string;
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string;
}

export interface Account {
  /** Stable for the signed-in account. */
  id?: string;
  plan?: string;
}

export type InsertMethod =
  'paragraphs' | 'value' | 'before-input' | 'insert-text' | 'by-line' | 'literal-html' | 'paste';

/** Where the markup keeps a message's id. */
export interface IdSource {
  /** The message itself, an element around it, or one inside it. */
  holder: string;
  attribute: string;
  /** A regular expression; each match in the attribute is an id. Without one, the whole value is. */
  pattern?: string;
}

/** One generation of a site's markup, as CSS selectors. It is plain data, so a recipe that a user taught is one too. */
export interface Layout {
  name: string;
  /** One message of that speaker. */
  user: string;
  assistant: string;
  /** The words within a message. Without a match, the whole message is read. */
  userBody?: string;
  assistantBody?: string;
  /** Each match of `userBody` is one line, not one paragraph. */
  userLines?: boolean;
  /** A code block with its header, where that is more than a `pre`. */
  code?: string;
  id?: IdSource;
  /** Where a reply's id is kept differently. */
  replyId?: IdSource;
  /** The attribute that numbers messages, where those in the page need not be one unbroken run. */
  position?: string;
  /** Matches only while every message of the chat is in the page. */
  whole?: string;
  /** Never content: labels for screen readers, toolbars, thinking. */
  skip?: string;
  /** Matches while a reply is being written. */
  streaming?: string;
  editor: string;
  /** The ring sits just before this control: the model's name where the composer shows one. */
  anchor?: string;
  /** Holds the chosen model's name. */
  model?: string;
  scroller?: string;
  /** Holds the site's own count of the whole context. */
  tokenCount?: string;
}

export interface SitePage {
  /** Undefined for a page that neither is a chat nor starts one. */
  locate(url: URL): Place | undefined;
  /** Newest first. */
  layouts: Layout[];
  /** Tried in order, reading the editor back after each. */
  insert: InsertMethod[];
  account?(signal: AbortSignal): Promise<Account>;
  /** Adds what the site's endpoints need beyond cookies. */
  fetch?(request: SiteRequest, signal: AbortSignal): Promise<Response>;
  /** For a site whose address does not tell: whether the open chat is temporary. */
  isTemporary?(): boolean;
  /** A selector for a chat's entry in the sidebar, which a temporary chat never has. */
  sidebarEntry?(chatId: string): string;
  /** For a site where a control starts a temporary chat: presses it in a new, empty chat. */
  startTemporary?(signal: AbortSignal): Promise<void>;
  /** For a self-hosted app: whether this page is that app. */
  recognize?(): boolean;
}

/** A message as the page shows it. */
export interface ShownTurn {
  role: 'user' | 'assistant';
  /** Markdown. */
  text: string;
  /** Ids from the markup that equal `Message.id` in the site's history, where it has any. */
  ids: string[];
}

export interface Snapshot {
  turns: ShownTurn[];
  streaming: boolean;
  /** The last reply has changed under the same question, and not by being written. */
  rewritten?: boolean;
  /** The page holds earlier messages too, but not those just before these. */
  afterGap?: true;
  /** One speaker's selector has stopped matching, so this is half a chat. */
  lopsided: boolean;
  /** The markup proves that the first message of the chat is among the turns, and that none is left out after it. */
  whole: boolean;
  /** The site's own count of the whole context, draft included, where the page shows one. */
  tokens?: number;
}
