import { isVisible, partText } from '../conversation/model';
import { countTokens } from '../meter/tokens';
import type { NoteRequest } from './request';

const SHORT_TURNS_SHARE = 0.15;
const RECENT_SHARE = 0.3;

/** `messages.slice(0, cut)` are summarized, and the rest stay word for word. The cut is at a user turn. */
export function planCut({ messages, budget, count = countTokens, keepRecent = 4, purpose }: NoteRequest): number {
  let cut = messages.length;
  let kept = 0;
  let seen = 0;
  let size = 0;
  for (let index = messages.length - 1; index >= 0; index--) {
    const message = messages[index];
    if (!message) continue;
    if (isVisible(message)) seen++;
    size +=
      6 +
      count(
        message.parts
          .map(partText)
          .join('\n')
          .slice(0, budget * 8),
      );
    if (message.role !== 'user' || message.hidden) continue;
    const limit = budget * (kept < keepRecent ? RECENT_SHARE : SHORT_TURNS_SHARE);
    if (size > limit && !(purpose === 'in-place' && !kept)) break;
    cut = index;
    kept = seen;
  }
  return cut;
}
