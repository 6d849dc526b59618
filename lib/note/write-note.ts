import { isVisible, spokenText } from '../conversation/model';
import { countTokens } from '../meter/tokens';
import { formatNote, listBlock, pinBlocks } from './format';
import { en } from './languages/en';
import { planCut } from './plan';
import type { Note, NoteRequest } from './request';

/** Writes the note. It never exceeds the budget; if the pins alone do, it throws. */
export function writeNote(request: NoteRequest): Note {
  const { messages, budget, count = countTokens, maxChars = Infinity, pins = [], purpose, summary } = request;
  const { phrases } = en;
  const cut = planCut(request);
  const files = [
    ...new Set(messages.flatMap((m) => m.parts.flatMap((part) => (part.type === 'file' ? [part.name] : [])))),
  ];
  const recent = (purpose === 'in-place' ? [] : messages.slice(cut))
    .filter(isVisible)
    .map((m) => ({ label: m.role === 'user' ? phrases.user : phrases.assistant, text: spokenText(m) }));
  let sources = messages
    .slice(summary?.covers ?? 0, cut)
    .filter((message) => message.role === 'user')
    .map((message) => ({ text: spokenText(message).slice(0, 300).replace(/\s+/g, ' '), messageId: message.id }))
    .slice(-Math.ceil(budget / 20));
  for (;;) {
    const text = formatNote(
      {
        messages: messages.filter(isVisible).length,
        intro: phrases.intro,
        sections: {
          pins: pinBlocks(pins, phrases),
          summary: summary ? [{ text: summary.text }] : [],
          history: listBlock(sources.map((source) => `${phrases.user}: ${source.text}`)),
          files: listBlock(files),
          recent,
        },
        closing: purpose === 'in-place' ? phrases.end : phrases.closing,
      },
      phrases,
    );
    const tokens = count(text);
    if (tokens <= budget && text.length <= maxChars) {
      return { text, tokens, cut, method: summary ? 'model' : 'on-device', files, sources };
    }
    if (!sources.length) throw new RangeError(`The note does not fit in ${budget} tokens. Choose a larger size.`);
    sources = sources.slice(Math.ceil(sources.length / 10));
  }
}
