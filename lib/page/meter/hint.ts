import type { Hint } from '../../chat/protocol';
import { t } from '../../i18n';
import { element, trusted } from '../dom';

/** `answer` gets the pressed action's value, or nothing when the hint is closed. */
export function hintElement({ text, tone, under, actions = [] }: Hint, answer: (value?: string) => void): HTMLElement {
  const hint = element(
    'div',
    { className: `hint ${tone ?? ''}` },
    text !== '' && element('span', {}, text),
    element(
      'div',
      { className: 'actions' },
      ...actions.map(({ label, value }) =>
        element('button', { type: 'button', onclick: trusted(() => answer(value)) }, label),
      ),
    ),
    element('button', {
      type: 'button',
      className: 'close',
      ariaLabel: t('Dismiss'),
      onclick: trusted(() => answer()),
    }),
  );
  hint.toggleAttribute('data-under', under === true);
  return hint;
}
