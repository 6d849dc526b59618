import { t } from '../i18n';
import { type Sign, signOfOverload } from '../meter/advice';
import { formatTokens, percentOf } from '../meter/format';
import { noteBudget } from '../meter/thresholds';
import { isFloor } from '../meter/usage';
import { pastWindowText } from '../meter/wording';
import { savePlan } from '../store/accounts';
import type { HintSource } from './hints';
import type { OpenChat } from './open-chat';
import type { HintAction } from './protocol';
import { refreshTabs } from './tab';

const startFresh = (): HintAction[] => [{ label: t('Start fresh chat'), value: 'handoff' }];

function pastTrigger({ reading, thresholds }: OpenChat): boolean {
  return reading !== undefined && reading.tokens >= thresholds.trigger;
}

async function answerPlan({ identity, planChoice }: OpenChat, plan: string | undefined): Promise<void> {
  if (plan === undefined || !planChoice?.plans.some(({ id }) => id === plan)) return;
  await savePlan(identity.site, identity.account, plan);
  void refreshTabs();
}

/** With the plan unknown, the window may be many times larger than assumed, so a warning would be a guess. */
export const planHint: HintSource = {
  name: 'plan',
  find: (chat) =>
    chat.limits.plans && pastTrigger(chat)
      ? {
          id: 'plan',
          text: t('Which {site} plan do you have? It decides how much this chat can hold.', { site: chat.site.name }),
          actions: chat.limits.plans.map(({ id, name, window }) => ({
            label: `${name} · ${formatTokens(window)}`,
            value: id,
          })),
        }
      : undefined,
  act: answerPlan,
  // It is asked once per account, so closing it accepts the smallest window. The popover can change the answer.
  dismiss: (chat) => answerPlan(chat, chat.limits.plans?.[0]?.id),
};

function signIn(chat: OpenChat): Sign | undefined {
  return signOfOverload(chat.conversation?.messages ?? [], pastTrigger(chat));
}

function adviceText(sign: Sign): string {
  return {
    'quick-handoffs': t(
      'It filled up soon after the last handoff: try a smaller note, or a model with a larger window.',
    ),
    reminder: t('You had to remind the model of something. A fresh chat may hold on to it better.'),
    'repeated-rule': t('You have given this instruction before. A fresh chat may hold on to it better.'),
    'repeated-file': t('This file is in the chat twice now. A fresh chat would free that room.'),
    'asked-again': t('The model asked again about something earlier. A fresh chat may help.'),
  }[sign];
}

/** Below this, a model's slips are not down to the chat's length. */
const LONG_CHAT_TOKENS = 20_000;

export const adviceHint: HintSource = {
  name: 'advice',
  find(chat) {
    const long = (chat.reading?.tokens ?? 0) >= Math.min(LONG_CHAT_TOKENS, chat.thresholds.trigger / 2);
    // Past the trigger, the user has been offered a fresh chat already.
    const sign = long && !pastTrigger(chat) && !chat.view.tail.streaming && signIn(chat);
    return sign ? { id: `advice:${sign}`, text: adviceText(sign), actions: startFresh() } : undefined;
  },
};

export const switchHint: HintSource = {
  name: 'switch',
  find({ switched, reading, thresholds, limits, settings, model = '' }) {
    if (switched !== 'smaller' || !reading?.tokens || limits.source === 'user') return undefined;
    const { room } = thresholds;
    const fits = reading.tokens <= room;
    const values = {
      model,
      room: formatTokens(room),
      tokens: formatTokens(reading.tokens),
      percent: percentOf(reading.tokens, room),
    };
    const state = !fits
      ? t('This chat does not fit {model}: it has {tokens} tokens, and there is room for {room}.', values)
      : isFloor(reading)
        ? t('This chat fills at least {percent}% of {model}, and may not fit.', values)
        : t('This chat still fits {model}, at {percent}% of its room.', values);
    const offer = t('A fresh chat would start from a note of up to {tokens}.', {
      tokens: formatTokens(noteBudget(settings.noteSize, thresholds)),
    });
    return {
      id: `switch:${fits}:${model}`,
      tone: fits ? undefined : 'warning',
      text: `${state} ${offer}`,
      actions: startFresh(),
    };
  },
};

export const usageHint: HintSource = {
  name: 'usage',
  find(chat) {
    const { reading, thresholds, site } = chat;
    if (!reading || !pastTrigger(chat)) return undefined;
    const next =
      signIn(chat) === 'quick-handoffs' ? adviceText('quick-handoffs') : t('A note is ready for a fresh chat.');
    if (reading.tokens > thresholds.room) {
      const text = `${pastWindowText({ ...chat, siteName: site.name })} ${next}`;
      return { id: 'usage:full', tone: 'warning', text, actions: startFresh() };
    }
    const values = { percent: percentOf(reading.tokens, thresholds.room), tokens: formatTokens(reading.tokens) };
    const state =
      thresholds.reason === 'tokens'
        ? t('This chat has passed {tokens} tokens, and long chats get worse answers.', {
            tokens: formatTokens(thresholds.trigger),
          })
        : isFloor(reading)
          ? t('This chat is at least {percent}% full.', values)
          : t('This chat is {percent}% full.', values);
    return { id: 'usage:trigger', text: `${state} ${next}`, actions: startFresh() };
  },
};
