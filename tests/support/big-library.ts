/** Made-up chats with the proportions of real ones: short requests, long replies, a subject a chat, a long tail of words. */
import { closeSync, openSync, writeSync } from 'node:fs';
import { claudeExport } from '../samples/exports';

const COMMON =
  'the to and of a you your in for is that with can it this on i be as or are if by how what my we use'.split(' ');
const SYLLABLES = [...'bcdfghlmnprstvw'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));
const EVERYDAY_WORDS = 3000;
const SUBJECT_WORDS = 600;
const ALL_WORDS = 290_000;

/** The lower the number, the more common the word. */
export function wordOf(number: number): string {
  const digits =
    (Math.imul(number + 1, 2654435761) >>> 0) % SYLLABLES.length ** (number < 300 ? 2 : number < 3000 ? 3 : 4);
  let word = '';
  for (let rest = digits; rest; rest = Math.floor(rest / SYLLABLES.length)) word += SYLLABLES[rest % SYLLABLES.length];
  return word + ['', 'n', 'r', ''][number % 4];
}

export function hanOf(number: number): string {
  return String.fromCharCode(0x4e00 + ((number * 7) % 2500), 0x4e00 + ((number * 13) % 2503));
}

/** One chat in ten is in Chinese. */
export function chatTexts(chat: number, messages: number): string[] {
  let seed = chat + 1;
  const random = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
  const skewed = (range: number) => Math.floor(range ** random()) - 1;
  const chinese = chat % 10 === 9;
  const subject = EVERYDAY_WORDS + Math.floor(random() * 30_000);
  const word = () => {
    const kind = random();
    if (chinese) return hanOf(skewed(EVERYDAY_WORDS));
    if (kind < 0.42) return COMMON[skewed(COMMON.length + 1)];
    return wordOf(
      kind < 0.82
        ? skewed(EVERYDAY_WORDS)
        : kind < 0.995
          ? subject + skewed(SUBJECT_WORDS)
          : Math.floor(random() * ALL_WORDS),
    );
  };
  const sentence = () =>
    Array.from({ length: 8 + random() * 16 }, word).join(chinese ? '' : ' ') + (chinese ? '。' : '. ');
  const length = (at: number) => (chinese ? 3 : 1 + random() * (at % 2 ? 92 : 11));
  return Array.from({ length: messages }, (_, at) => Array.from({ length: length(at) }, sentence).join(''));
}

/** Writes them as a Claude export, and gives the number of characters. */
export function writeExport(path: string, chats: number, messages: number): number {
  const file = openSync(path, 'w');
  let chars = 0;
  for (let chat = 0; chat < chats; chat++) {
    const texts = chatTexts(chat, messages);
    const item = claudeExport(`chat-${chat}`, `Chat ${chat} on ${wordOf(chat + 500)}`, texts);
    for (const message of item.chat_messages) message.text = '';
    chars += texts.reduce((sum, text) => sum + text.length, 0);
    writeSync(file, (chat ? ',' : '[') + JSON.stringify(item));
  }
  writeSync(file, ']');
  closeSync(file);
  return chars;
}
