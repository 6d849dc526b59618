/** A chat as every site's reader delivers it, and as everything downstream sees it. */

/** `system` is context that nobody typed into the chat: custom instructions, memory, a system prompt. */
export type Role = 'user' | 'assistant' | 'tool' | 'system';

export type Part =
  /** Markdown, as written by the speaker. Fenced code stays inside it. */
  | { type: 'text'; text: string }
  /** A whole artifact, canvas or file that the assistant wrote outside the text. Parts with one `name` are versions. */
  | { type: 'code'; text: string; name?: string; language?: string; counted?: false }
  /** With neither `text` nor `tokens` the size is unknown. `counted: false` means the model holds no copy of it. */
  | { type: 'file'; name: string; text?: string; tokens?: number; counted?: false }
  | { type: 'image'; name?: string; width?: number; height?: number }
  /** A call's input or its result. `withheld` means the model read more than the site shows, as in a web search. */
  | { type: 'tool'; name: string; text: string; error?: boolean; withheld?: boolean }
  | { type: 'thinking'; text: string }
  /** Text that the site slipped into a message. It is never the speaker's own words. */
  | { type: 'context'; text: string }
  | { type: 'unknown'; kind: string };

export interface Message {
  id: string;
  parent: string | null;
  role: Role;
  parts: Part[];
  /** Not shown as a message on the site: a tool call, reasoning, an empty placeholder. */
  hidden?: boolean;
  /** Still being written, or stopped before its end. */
  unfinished?: boolean;
  /** Milliseconds since the epoch. */
  time?: number;
  model?: string;
  /** The site compacted here: the model holds this summary in place of this message and all before it. */
  compaction?: { text?: string; tokens?: number };
  /** The provider's own count of the context up to and including this message, and of the last request's cache use. */
  usage?: { total: number; prompt?: number; cached?: number };
}

export type Coverage = 'complete' | 'partial';

/** What a site says about a chat besides its messages. */
export interface ChatFacts {
  title?: string;
  model?: string;
  temporary?: boolean;
  /** The project, custom GPT or Gem that holds the chat. */
  project?: string;
  /** Whatever else the site's `limits` needs, such as feature switches. Never credentials. */
  extra?: Record<string, string | number | boolean>;
}

export interface Conversation extends ChatFacts {
  /** The active branch, oldest first. */
  messages: Message[];
  coverage: Coverage;
}

/** A message that a person sees on the site. */
export function isVisible(message: Pick<Message, 'role' | 'hidden'>): boolean {
  return !message.hidden && (message.role === 'user' || message.role === 'assistant');
}

/** The speaker's own words. */
export function spokenText(message: Message): string {
  return message.parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n\n');
}

/** Any text that a part holds. */
export function partText(part: Part): string {
  return ('text' in part && part.text) || '';
}
