import { t } from '../i18n';
import { formatTokens, percentOf } from '../meter/format';
import { whenFullText } from '../meter/wording';
import { savePlan } from '../store/accounts';
import type { HintSource } from './hints';
import type { OpenChat } from './open-chat';
import type { HintAction } from './protocol';
import { refreshTabs } from './tab';

const startFresh = (): HintAction[] => [{ label: t('Start fresh chat'), value: 'handoff' }];

function pastTrigger({ reading, thresholds }: OpenChat): boolean {
  return reading !== undefined && reading.tokens >= thresholds.trigger;
}

async function answerPlan({ identity, limits }: OpenChat, plan: string | undefined): Promise<void> {
  if (plan === undefined || !limits.plans?.some(({ id }) => id === plan)) return;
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

export const usageHint: HintSource = {
  name: 'usage',
  find(chat) {
    const { reading, thresholds, limits, site } = chat;
    if (!reading || !pastTrigger(chat)) return undefined;
    if (reading.tokens > thresholds.room) {
      const text = `${whenFullText(limits.whenFull, site.name)} ${t('A note is ready for a fresh chat.')}`;
      return { id: 'usage:full', tone: 'warning', text, actions: startFresh() };
    }
    const values = { percent: percentOf(reading.tokens, thresholds.room), tokens: formatTokens(reading.tokens) };
    const state =
      thresholds.reason === 'tokens'
        ? t('This chat has passed {tokens} tokens, and long chats get worse answers.', {
            tokens: formatTokens(thresholds.trigger),
          })
        : reading.coverage === 'partial'
          ? t('This chat is at least {percent}% full.', values)
          : t('This chat is {percent}% full.', values);
    return { id: 'usage:trigger', text: `${state} ${t('A note is ready for a fresh chat.')}`, actions: startFresh() };
  },
};
