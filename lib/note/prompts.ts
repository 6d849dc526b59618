import type { Message } from '../conversation/model';
import { LANGUAGES, languagesOf } from './languages/detect';
import type { NoteRequest } from './request';

/** The summary takes about a third of the note, and a word about 1.4 tokens. */
const WORDS_PER_BUDGET_TOKEN = 0.25;

/** What "Ask this chat" puts in the composer. */
export function askRequest({ messages, budget }: Pick<NoteRequest, 'messages' | 'budget'>): string {
  const words = Math.min(2000, Math.max(100, Math.round((budget * WORDS_PER_BUDGET_TOKEN) / 50) * 50));
  return languagesOf(messages)[0].phrases.ask.replace('{n}', String(words));
}

/** What the user wrote beside that request, if the text holds it. They may have edited its middle. */
export function withoutAskRequest(text: string): string | undefined {
  for (const { phrases } of LANGUAGES) {
    const sentences = phrases.ask.split(/(?<=\.) |(?<=。)/);
    const [first = '', last = ''] = [sentences[0], sentences.at(-1)];
    const start = text.indexOf(first);
    if (start < 0) continue;
    const end = text.indexOf(last, start);
    const after = end < 0 ? text.slice(start).replace(/^.*/, '') : text.slice(end + last.length);
    return [text.slice(0, start).trim(), after.trim()].filter(Boolean).join('\n\n');
  }
  return undefined;
}

/** Tells the model, in the chat's language, that it may ask for stored text. */
export function recallOffer(messages: readonly Message[]): string {
  return languagesOf(messages)[0].phrases.recall;
}
