import { type Message, spokenText } from '../../conversation/model';
import { de } from './de';
import { en } from './en';
import { es } from './es';
import { fr } from './fr';
import { ja } from './ja';
import type { Language, Phrases } from './language';
import { pt } from './pt';
import { zh } from './zh';

export const LANGUAGES: Language[] = [en, zh, ja, es, de, fr, pt];

const SAMPLED_MESSAGES = 300;
const SAMPLED_CHARS = 400;
/** A second language counts when it has this share of the first one's evidence. */
const MINORITY = 0.15;

const vocabularies = LANGUAGES.map(({ stopWords }) => new Set(stopWords.split(' ')));

function evidence(sample: string): number[] {
  const scores = LANGUAGES.map(({ script }) => (script ? (sample.match(script)?.length ?? 0) / 4 : 0));
  const words = sample.toLowerCase().match(/[a-zà-ÿ']+/g) ?? [];
  for (const word of words) {
    const owners = vocabularies.flatMap((vocabulary, index) => (vocabulary.has(word) ? [index] : []));
    for (const index of owners) scores[index] = (scores[index] ?? 0) + 1 / owners.length ** 2;
  }
  // A few look-alike words in a language that we have no data for are no evidence.
  return scores.map((score, index) => (LANGUAGES[index]?.script || score > words.length / 25 ? score : 0));
}

/** The languages that the user writes in, the main one first. English is always among them. */
export function languagesOf(messages: readonly Message[], earlier?: Phrases): [Language, ...Language[]] {
  const own = messages.filter(({ role }) => role === 'user');
  const step = Math.ceil(own.length / SAMPLED_MESSAGES);
  const sample = own
    .filter((_, index) => index % step === 0)
    .map((message) => spokenText(message).slice(0, SAMPLED_CHARS).split('```')[0])
    .join('\n');
  const scores = evidence(sample);
  const scoreOf = (language: Language): number => scores[LANGUAGES.indexOf(language)] ?? 0;
  // Japanese is written with Chinese characters too.
  const japanese = scoreOf(ja) > scoreOf(zh) / 4;
  const used = LANGUAGES.filter(
    (language) => scoreOf(language) > MINORITY * Math.max(...scores) && language !== (japanese ? zh : ja),
  ).sort((a, b) => scoreOf(b) - scoreOf(a));
  // A chain keeps its language, so that one note has one set of labels.
  const main = LANGUAGES.find(({ phrases }) => phrases === earlier) ?? used[0] ?? en;
  return [main, ...new Set([...used, en].filter((language) => language !== main))];
}
