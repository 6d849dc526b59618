import { isVisible, type Message, spokenText } from '../conversation/model';
import type { Block } from './format';
import type { Phrases } from './languages/language';
import { shortened, speakerLabel } from './recent';
import { clipLine, type Size, shrinkToFit } from './text/size';

const NEXT_CHARS = 600;

/** The last request and its reply, cut to the room, for when they are too long to be carried as recent turns. */
export function lastExchange(messages: readonly Message[], room: number, size: Size, phrases: Phrases): Block[] {
  const spoken = messages.filter((message) => isVisible(message) && spokenText(message).trim());
  const last = spoken.at(-1);
  const request = spoken.findLast(({ role }) => role === 'user');
  let left = room;
  return [...new Set([request, last])].flatMap((message) => {
    if (!message) return [];
    const whole = spokenText(message);
    const text = shrinkToFit((chars) => shortened(whole, chars), message === last ? left : left * 0.6, size);
    left -= size(text);
    return text ? [{ label: speakerLabel(message, phrases, text !== whole), text }] : [];
  });
}

/** Whose turn it is, and what the user wants next. */
export function whereWeStopped(messages: readonly Message[], next: string | undefined, phrases: Phrases): Block {
  const last = messages.findLast((message) => isVisible(message) && message.parts.length > 0);
  const asksMe = last && /[?？]\W{0,4}$/.test(spokenText(last).slice(-10)) ? ` ${phrases.asksMe}` : '';
  const answered = phrases.answered + asksMe;
  const state = last?.role === 'user' ? phrases.unanswered : last?.unfinished ? phrases.interrupted : answered;
  const wish = next?.trim() ? `\n${phrases.next} ${clipLine(next.trim(), NEXT_CHARS)}` : '';
  return { text: state + wish };
}
