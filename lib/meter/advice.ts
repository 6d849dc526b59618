import { isVisible, type Message, spokenText } from '../conversation/model';
import { findSignature } from '../note/signature';
import { termsOf } from '../store/search/terms';
import { CUES, type Cues } from './advice-cues';

export type Sign = 'quick-handoffs' | 'reminder' | 'repeated-rule' | 'repeated-file' | 'asked-again';

/** A sign counts while it is among the newest messages. */
const RECENT = 4;
/** A repeat within this many messages is an ordinary retry, and a shorter chat is not overloaded. */
const DISTANCE = 8;
/** A chat that began with a note and is full again within this many turns. */
const FEW_TURNS = 8;
/** Rules and questions stand near a message's start or end. The middle of a long one is pasted material. */
const EDGE_CHARS = 600;
const PASTE_CHARS = 1000;
const FEWEST_WORDS = 4;
const SAME_WORDS = 0.7;

/** Scripts that put spaces between words, where a cue must not start or end inside one. */
const WORD_EDGE = '(?:(?<![a-zà-žа-я])|(?![a-zà-žа-я]))';

function cuePattern(kind: keyof Cues): RegExp {
  const cues = Object.values(CUES).flatMap((language) => language[kind]);
  return new RegExp(`${WORD_EDGE}(?:${cues.join('|')})${WORD_EDGE}`);
}

const CUE = {
  reminder: cuePattern('reminder'),
  rule: cuePattern('rule'),
  question: cuePattern('question'),
  lost: cuePattern('lost'),
};

/** The speaker's own sentences, in lower case, without code or quotations. */
function sentencesOf(message: Message): string[] {
  const text = spokenText(message);
  if (findSignature(text)) return [];
  const prose = text
    .split('```')
    .filter((_, index) => index % 2 === 0)
    .join('\n');
  const edges = prose.length > 2 * EDGE_CHARS ? `${prose.slice(0, EDGE_CHARS)}\n${prose.slice(-EDGE_CHARS)}` : prose;
  return edges
    .toLowerCase()
    .replace(/^\s*>.*|"[^"\n]*"|“[^”\n]*”|「[^」\n]*」|«[^»\n]*»/gm, '')
    .replaceAll('’', "'")
    .split(/\n|(?<=[.!?])\s|(?<=[。！？])/)
    .map((sentence) => sentence.replace(/\s+/g, ' ').trim());
}

const rulesOf = (message: Message): string[] => sentencesOf(message).filter((sentence) => CUE.rule.test(sentence));

/** Only a reply's last sentences wait for an answer. Earlier questions are headings or rhetoric. */
function questionsOf(message: Message): string[] {
  const closing = sentencesOf(message).filter(Boolean).slice(-2);
  return closing.filter((sentence) => /[?？]$/.test(sentence) && CUE.question.test(sentence));
}

function wordsOf(sentence: string): Set<string> {
  return new Set(termsOf(sentence).map((term) => term.text));
}

/** Whether the message says again what its speaker said earlier. Earlier messages are read only if it could. */
function repeats(message: Message, earlier: Message[], pick: (message: Message) => string[]): boolean {
  const said = pick(message)
    .map(wordsOf)
    .filter((words) => words.size >= FEWEST_WORDS);
  const isSaid = (sentence: string): boolean => {
    const other = wordsOf(sentence);
    return said.some((words) => {
      const shared = words.intersection(other).size;
      // Words may be added or dropped, but a replaced one makes a new rule or question.
      return shared === Math.min(words.size, other.size) && shared >= SAME_WORDS * Math.max(words.size, other.size);
    });
  };
  return said.length > 0 && earlier.some((other) => pick(other).some(isSaid));
}

/** Attached files, code blocks and long pastes. A changed version is news, not a repeat. */
function pastesOf(message: Message): string[] {
  return message.parts.flatMap((part) => {
    if (part.type === 'file') return part.text ?? (part.tokens ? `${part.name} ${part.tokens}` : []);
    const blocks = part.type === 'text' ? part.text.split(/```.*/) : [];
    return blocks.map((block) => block.trim()).filter((block) => block.length >= PASTE_CHARS);
  });
}

function signIn(message: Message, before: Message[]): Sign | undefined {
  const earlier = before.filter(({ role }) => role === message.role);
  const says = (cue: RegExp): boolean => sentencesOf(message).some((sentence) => cue.test(sentence));
  if (message.role === 'assistant') {
    return says(CUE.lost) || repeats(message, earlier, questionsOf) ? 'asked-again' : undefined;
  }
  if (says(CUE.reminder)) return 'reminder';
  if (repeats(message, earlier, rulesOf)) return 'repeated-rule';
  const pastes = new Set(pastesOf(message).filter(Boolean));
  const pastedBefore = (other: Message): boolean => pastesOf(other).some((paste) => pastes.has(paste));
  return pastes.size > 0 && earlier.some(pastedBefore) ? 'repeated-file' : undefined;
}

/** The newest sign that a chat is overloaded, if it shows any. `full` says that it has reached its trigger. */
export function signOfOverload(messages: readonly Message[], full: boolean): Sign | undefined {
  const chat = messages.filter((message) => isVisible(message) && !message.unfinished);
  const turns = chat.filter(({ role }) => role === 'user');
  if (full && turns[0] && turns.length <= FEW_TURNS && findSignature(spokenText(turns[0]))) return 'quick-handoffs';
  for (let index = chat.length - 1; index >= Math.max(DISTANCE, chat.length - RECENT); index--) {
    const sign = signIn(chat[index] as Message, chat.slice(0, index - DISTANCE + 1));
    if (sign) return sign;
  }
  return undefined;
}
