import type { Message } from '../conversation/model';
import type { SectionKey } from './languages/language';

export type Preset = 'general' | 'coding' | 'writing' | 'research' | 'learning';

/** The most entries in each of a note's lists. */
export const DEFAULT_CAPS = { files: 20, links: 10, errors: 5 };

/** What the user changed in an earlier note of the chain. */
export type Override =
  | { type: 'delete'; text: string }
  | { type: 'replace'; text: string; replacement: string }
  /** `after` is the number of messages that the edited note stood for. */
  | { type: 'add'; text: string; section?: SectionKey; after?: number };

/** A model's summary of `messages.slice(0, covers)`. */
export interface ModelSummary {
  text: string;
  covers: number;
}

export interface NoteRequest {
  /** The active branch, after the originals of the chain's earlier chats, oldest first. */
  messages: Message[];
  /** The most that the whole note may take, as measured by `count`. */
  budget: number;
  /** Defaults to the o200k count. */
  count?: (text: string) => number;
  /** The most characters that the destination's composer takes. */
  maxChars?: number;
  /** Defaults to 4. */
  keepRecent?: number;
  /** All the pins. Without it, those of any earlier note among the messages are kept. */
  pins?: string[];
  /** Taken in place of the planner's cut. */
  cut?: number;
  title?: string;
  /** Earlier messages of the chat could not be read. */
  partial?: boolean;
  preset?: Preset;
  /** What the user wants to do next. It steers selection. */
  next?: string;
  overrides?: Override[];
  summary?: ModelSummary;
  /** The most that a bulky item's preview takes. Defaults to 10. */
  previewKb?: number;
  caps?: typeof DEFAULT_CAPS;
  /** Tell the model that it may write `recall:` lines. Only where the originals are stored. */
  recall?: boolean;
  /** `in-place`: the recent turns stay real messages, so the note leaves them out and asks for no confirmation. */
  purpose?: 'handoff' | 'in-place';
}

export interface Note {
  text: string;
  tokens: number;
  /** `messages.slice(0, cut)` were summarized; the rest stay word for word. */
  cut: number;
  method: 'model' | 'on-device' | 'newest';
  /** Names of the files that the user has to attach again. */
  files: string[];
  /** Where each excerpt came from. */
  sources: { text: string; messageId: string }[];
}
