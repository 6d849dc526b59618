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

/** What became of an excerpt. */
export type Mark =
  'earlier' | 'partly' | 'change' | 'failed' | 'undone' | 'corrected' | 'worked' | 'likely' | 'chosen' | 'restored';

/** Who an excerpt is from. `pasted` is someone else's text in the user's message. */
export type Speaker = 'user' | 'assistant' | 'pasted';

/** The note's fixed text. It follows the chat's language rather than the browser's, since a model reads it. */
export interface Phrases {
  title: string;
  headings: Record<SectionKey, string>;
  speakers: Record<Speaker | 'tool' | 'system' | 'file', string>;
  marks: Record<Mark | 'unfinished' | 'shortened' | 'outline', string>;
  pin: string;
  code: string;
  text: string;
  intro: string;
  partial: string;
  recall: string;
  began: string;
  byModel: string;
  /** These three have a slot, `{n}`. */
  times: string;
  leftOut: string;
  more: string;

  answered: string;
  asksMe: string;
  unanswered: string;
  interrupted: string;
  next: string;
  closing: string;
  end: string;
  /** Asks the chat's own model for a summary of at most `{n}` words. */
  ask: string;
}

/** Each is a regular expression's alternatives, matched as whole words in any case. `^` is the sentence's start. */
export interface CueWords {
  /** An opening word that says nothing: "ok", "well". */
  filler: string;
  /** Thanks, praise, greetings and offers of more help. */
  courtesy: string;
  /** A plea or a doubt that adds nothing to the facts around it. */
  plea: string;
  /** After a comma, starts a clause that can be left out. */
  clause: string;
  /** Starts a clause that is about the end of the one before. */
  relative: string;
  /** Starts a clause that reverses or limits the one before. */
  contrast: string;
  /** Opens a sentence whose later clauses all depend on it. */
  condition: string;
  /** Points back at something named before. */
  pointer: string;
  question: string;
  /** The whole message only tells the assistant to go on. */
  resume: string;
  /** Asks for one piece of work. */
  task: string;
  /** Makes a sentence a rule by itself. */
  standing: string;
  preference: string;
  /** Says how to work. It is a rule unless it is about one `particular` thing. */
  manner: string;
  particular: string;
  /** Tells the assistant what to do. It is a rule when it is also `habitual`. */
  directive: string;
  habitual: string;
  /** Introduces a list of rules. */
  ruleList: string;
  /** Tells what is or was, so that a "must" in it gives no order. */
  report: string;
  /** Announces a rule without stating it. */
  announcement: string;
  oneOff: string;
  negation: string;
  /** Rules with this word add up rather than replace one another. */
  additive: string;
  /** Starts a reason or an example, which is no part of a rule's subject. */
  aside: string;
  change: string;
  /** Stands next to what is given up: "instead of". */
  retire: string;
  /** What is given up is only a name. */
  rename: string;
  /** Withdraws a rule. */
  dismissal: string;
  /** Lifts a ban. */
  permission: string;
  /** Ends the name of what is given up. */
  objectEnd: string;
  /** Words about a rule, which are no part of its subject. */
  ruleTalk: string;
  decision: string;
  /** The user reports something about themselves or their work. */
  fact: string;
  goal: string;
  open: string;
  assent: string;
  failed: string;
  undone: string;
  corrected: string;
  worked: string;
  /** The assistant takes back its own claim. */
  retraction: string;
  /** The user had trouble understanding, or the assistant says that an answer was wrong. */
  struggle: string;
  /** The assistant says what it is about to do. */
  narration: string;
  /** The assistant reports a result or a cause. */
  result: string;
  /** Asks for a piece of writing. */
  compose: string;
  revise: string;
  /** Names a piece of writing. */
  document: string;
  /** Introduces someone else's text. */
  quote: string;
  date: string;
}

export interface Language {
  phrases: Phrases;
  cues: CueWords;
  /** Words for the first, second, … of several options. */
  ordinals: string[];
  /** Corrections of style. Each entry's alternatives ask for the same thing. */
  styles: string[];
  /** Separated by spaces. In a script without spaces, single characters. */
  stopWords: string;
  /** Each entry's words name one thing when rules are compared. */
  synonyms?: string[];
  /** Each entry's words exclude one another. */
  alternatives?: string[];
  /** Present for a script that is written without spaces: the characters that give the language away. */
  script?: RegExp;
  capitalizesNouns?: boolean;
}
