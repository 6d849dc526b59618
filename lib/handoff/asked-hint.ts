import type { HintSource } from '../chat/hints';
import { t } from '../i18n';
import { closingRequest } from './ask';
import { openReview } from './review/record';

export const askedHint: HintSource = {
  name: 'asked',
  find({ conversation, view }) {
    const request = view.tail.streaming ? undefined : closingRequest(conversation?.messages ?? []);
    if (!request) return undefined;
    return {
      id: `asked:${request.id}`,
      text: request.summarized
        ? t('The summary is ready for a fresh chat.')
        : t('The model gave no whole summary, so the note will be written without it.'),
      actions: [
        { label: t('Start fresh chat'), value: 'handoff' },
        { label: t('Review first'), value: 'review' },
      ],
    };
  },
  act: openReview,
};
