import { isVisible, type Message, partText } from '../conversation/model';
import { noteIn } from './earlier-notes';
import { sizeOfBlocks } from './exact/work-blocks';
import { en } from './languages/en';
import { turnBlocks } from './recent';
import type { NoteRequest } from './request';
import { sizeFor } from './text/size';

const SHORT_TURNS_SHARE = 0.15;
/** Long turns get this share of what is left once the summary has the least that a long chat needs. */
const RECENT_SHARE = 0.35;
const SUMMARY_TOKENS = 2000;
/** The most that recent turns take when the rest of the chat needs little. */
const LARGEST_SHARE = 0.8;
/** The note's own headings and sentences. */
const FRAME_TOKENS = 150;

function charsOf({ parts }: Message): number {
  return parts.reduce((sum, part) => sum + (part.type === 'thinking' ? 0 : partText(part).length), 0);
}

/**
 * `messages.slice(0, cut)` are summarized, and the rest stay word for word. The cut is at a user's turn, so tool calls
 * stay with their results. In place the last such turn always stays; in a handoff even that may be too long.
 */
export function planCut(request: NoteRequest): number {
  const { messages, budget, keepRecent = 4, pins = [], purpose } = request;
  const size = sizeFor(request);
  const inPlace = purpose === 'in-place';
  const room = inPlace ? budget : budget - FRAME_TOKENS - size(pins.join('\n- '));
  const usual = Math.max(budget * SHORT_TURNS_SHARE, (budget - SUMMARY_TOKENS) * RECENT_SHARE);
  let earlierChars = messages.reduce((sum, message) => sum + charsOf(message), 0);
  let cut = messages.length;
  let [kept, seen, taken] = [0, 0, 0];
  for (let index = messages.length - 1; index >= 0; index--) {
    const message = messages[index];
    const forced = inPlace && cut === messages.length;
    // An earlier note is merged, never quoted.
    if (!message || (!forced && (taken > room || noteIn(message)))) break;
    if (isVisible(message)) seen++;
    earlierChars -= charsOf(message);
    if (taken <= room) {
      taken += inPlace
        ? size(message.parts.map(partText).join('\n'))
        : sizeOfBlocks(turnBlocks(message, en.phrases), size);
    }
    const answersTool = message.parts.length > 0 && message.parts.every(({ type }) => type === 'tool');
    if (message.role !== 'user' || message.hidden || answersTool) continue;
    const share = Math.min(budget * LARGEST_SHARE, Math.max(usual, room - earlierChars / 2));
    const limit = Math.min(room, kept < keepRecent ? share : keepRecent && budget * SHORT_TURNS_SHARE);
    if (taken > limit && !forced) break;
    [cut, kept] = [index, seen];
  }
  return cut;
}
