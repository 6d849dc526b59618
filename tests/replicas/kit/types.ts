/** What a replica's server half and its page half both speak of. */

export interface SeedFile {
  name: string;
  /** What the site extracted. Without it, the site gives no size in tokens. */
  text?: string;
}

export interface SeedMessage {
  role: 'user' | 'assistant';
  content: string;
  thinking?: string;
  files?: SeedFile[];
  images?: { name: string; width: number; height: number }[];
  tools?: { name: string; input: string; output: string }[];
  /** The site compacted the chat after this message, to this summary. */
  compaction?: string;
  /** Changes the message in place once it is in the site's own format, for shapes that the fields above lack. */
  // biome-ignore lint/suspicious/noExplicitAny: every site has its own format
  native?: (message: any) => void;
}

/** What an address says. */
export interface Route {
  chatId?: string;
  /** A project, custom GPT or Gem. */
  project?: string;
  temporary?: boolean;
  /** The position of the signed-in account, where addresses hold one. */
  account?: number;
}

export interface Addresses {
  route(url: URL): Route;
  /** A path, with its query. */
  address(route: Route): string;
}

export type EditorFault =
  /** One `insertText` that holds several lines becomes one paragraph. */
  | 'flatten'
  /** Nodes that a script writes into the editor are thrown away. */
  | 'revert-foreign-nodes'
  /** Whatever looks like a tag vanishes from pasted text. */
  | 'parse-tags'
  /** A change shows only 400 ms after it was made. */
  | 'commit-late'
  /** No change is ever kept. */
  | 'refuse';

/** A page takes these as they stand when it loads; the endpoints, at each request. */
export interface SiteOptions {
  layout: string;
  /** The account's last choice, which a new chat starts on. */
  model: string;
  plan?: string;
  locale?: 'en' | 'de' | 'ja';
  /** Follows the browser's colour scheme if absent. */
  theme?: 'light' | 'dark';
  signedOut?: boolean;
  /** Changing it expires the tokens that the site has given out. */
  session?: number;
  /** The paged history endpoint answers 404, on a site that also serves a chat whole. */
  unpaged?: boolean;
  trustedTypes?: boolean;
  /** History reads allowed before 429. The page's own reads spend it too. */
  historyBudget?: number;
  /** Milliseconds by which the stored reply trails the end of its stream. */
  storeLag?: number;
  /** Restored into the composer of a new chat. */
  draft?: string;
  editorFaults?: EditorFault[];
  /** Characters past which the composer cuts its text. */
  composerLimit?: number;
  /** Milliseconds before the composer mounts. */
  composerDelay?: number;
  /** Milliseconds after which the composer is thrown away for a new one. */
  composerReplacedAfter?: number;
  /** A hidden composer that leads nowhere comes first in the page. */
  deadComposer?: boolean;
  /** Parts that a redesign has taken away (`composer`) or renamed beyond recognition (the others). */
  redesigned?: ('anchor' | 'answers' | 'composer')[];
}

export interface ShownMessage extends SeedMessage {
  id: string;
  streaming?: boolean;
  /** Its position among its edits or regenerations, from 1, and their number. */
  version: [number, number];
}

export interface View {
  title: string;
  model: string;
  messages: ShownMessage[];
  /** How many messages come before these. */
  older: number;
}

export interface Boot {
  name: string;
  options: SiteOptions;
  /** The name that the picker shows for each model id. */
  models: Record<string, string>;
  chats: { title: string; route: Route }[];
}

export interface Submission {
  route: Route;
  model: string;
  /** Absent when an answer is regenerated. */
  text?: string;
  files?: SeedFile[];
  /** The message that this is a new version of. */
  replaces?: string;
}
