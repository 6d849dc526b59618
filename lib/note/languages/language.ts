export const SECTIONS = [
  'pins',
  'goal',
  'rules',
  'summary',
  'history',
  'open',
  'voice',
  'work',
  'material',
  'errors',
  'links',
  'files',
  'recent',
  'stopped',
] as const;

export type SectionKey = (typeof SECTIONS)[number];

/** The note's fixed text. It follows the chat's language rather than the browser's, since the model reads it. */
export interface Phrases {
  title: string;
  headings: Record<SectionKey, string>;
  user: string;
  assistant: string;
  pin: string;
  intro: string;
  closing: string;
  end: string;
}

export interface Language {
  phrases: Phrases;
}
