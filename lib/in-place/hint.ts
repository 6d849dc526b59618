import type { HintSource } from '../chat/hints';
import type { OpenChat } from '../chat/open-chat';
import type { Hint } from '../chat/protocol';
import { isVisible, spokenText } from '../conversation/model';
import { pinsOf } from '../handoff/pins';
import { t, tn } from '../i18n';
import { formatTokens } from '../meter/format';
import { summaryHint } from '../summarizers/chat/hint';
import { handleOf } from '../summarizers/chat/order';
import { isRunning } from '../summarizers/jobs/runner';
import { summarizeOnPress } from './actions';
import { isPastTrigger, storedMessages } from './compact';
import { cutAt, hiddenCount, weighAll } from './history';
import { overfullText } from './marker';
import { requestLimit } from './plan';
import type { Standing } from './standing';

const JUST_RAN_MS = 600_000;

function tooLarge(chat: OpenChat, { rate, limits }: Standing): Hint | undefined {
  const messages = storedMessages(chat);
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const last = turn.at(-1);
  const tokens = weighAll(turn) * rate;
  const answered = last?.role === 'assistant' && spokenText(last) !== '';
  if (answered || limits.hiddenPrompt + tokens <= requestLimit(limits.window)) return undefined;
  const values = { tokens: formatTokens(tokens), window: formatTokens(limits.window) };
  const text = turn.some(({ role }) => role === 'tool')
    ? t(
        'The last message and its tool results have about {tokens} tokens, too many for a window of {window} even with no history. Ask for less at once, or give the model a larger window.',
        values,
      )
    : t(
        'Your last message has about {tokens} tokens, too many for a window of {window} even with no history. Send it in smaller parts, or give the model a larger window.',
        values,
      );
  return { id: `too-large:${turn[0]?.id}`, tone: 'warning', text };
}

function paused(chat: OpenChat, standing: Standing): Hint | undefined {
  const { paused } = standing.record;
  if (!paused) return undefined;
  const actions = [{ label: t('Summarize again'), value: 'summarize' }];
  if (paused === 'missed') {
    const text = t('{site} rewords its messages as it sends them, so the summary could not take their place.', {
      site: chat.site.name,
    });
    return { id: paused, tone: 'warning', text, actions };
  }
  const warning = overfullText(storedMessages(chat), standing);
  const text = warning ?? t('The full history is sent, until you summarize again.');
  return { id: warning ? 'overfull' : paused, tone: warning ? 'warning' : undefined, text, actions };
}

function hiding(chat: OpenChat, { stage }: Standing): Hint | undefined {
  const hidden = hiddenCount(stage, storedMessages(chat));
  if (!hidden) return undefined;
  const text = tn(
    hidden,
    '{count} older message is hidden from the model, since no summary of it was ready.',
    '{count} older messages are hidden from the model, since no summary of them was ready.',
  );
  const lost = !stage?.text && pinsOf(chat).length ? t('Your pins did not fit either.') : '';
  return { id: 'hidden', tone: 'warning', text: `${text} ${lost}`.trim() };
}

function failed(chat: OpenChat, standing: Standing): Hint | undefined {
  const { failure } = standing.record;
  if (!failure || !isPastTrigger(chat, standing)) return undefined;
  const text = `${failure} ${t('Without a summary, the oldest messages are hidden once the window is full.')}`;
  return { id: 'failed', tone: 'warning', text };
}

function underWay(chat: OpenChat, standing: Standing): Hint | undefined {
  if (chat.source !== 'history' || !isPastTrigger(chat, standing)) return undefined;
  return isRunning(handleOf(chat).key)
    ? { id: 'running', text: t('Older messages are being summarized. You can go on meanwhile.') }
    : { id: 'due', text: t('Older messages are about to be summarized.') };
}

async function justRan(chat: OpenChat, { stage, record }: Standing): Promise<Hint | undefined> {
  const messages = storedMessages(chat);
  const movedOn = chat.view.tail.streaming || messages.some(({ time = 0 }) => time > record.changedAt);
  if (!stage || movedOn || Date.now() > record.changedAt + JUST_RAN_MS) return undefined;
  const count = messages.slice(0, cutAt(messages, stage.turns)).filter(isVisible).length;
  // There is room for one hint, and the model's own is gone by the next send.
  const modelFailed = (await summaryHint.find(chat))?.tone === 'warning';
  const lines = [
    tn(count, '{count} older message was just summarized.', '{count} older messages were just summarized.'),
    record.wereHidden && t('The last reply was written without {count} of them.', { count: record.wereHidden }),
    modelFailed && t('The model’s summary failed, so this one was written on this device.'),
  ];
  return { id: 'done', under: true, text: lines.filter(Boolean).join(' ') };
}

/** Most pressing first. */
const HINTS = [tooLarge, paused, hiding, failed, underWay, justRan];

export const inPlaceHint: HintSource = {
  name: 'in-place',
  async find(chat) {
    const { inPlace } = chat;
    if (!inPlace) return undefined;
    for (const find of HINTS) {
      const line = await find(chat, inPlace);
      // Closing a hint lasts until the next compaction.
      if (line) return { ...line, id: `in-place:${line.id}:${inPlace.record.changedAt}` };
    }
    return undefined;
  },
  act: async (chat) => void (await summarizeOnPress(chat)),
};
