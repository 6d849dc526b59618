import type { ShownMessage } from '../types';
import { label } from './boot';
import { h } from './dom';
import { copyButton } from './markdown';

/** The buttons under a message: version arrows, Copy and Retry. */
export function messageControls({ id, role, version: [position, versions] }: ShownMessage) {
  const button = (action: 'previous' | 'next' | 'retry', text: string, disabled = false) =>
    h(
      'button',
      {
        type: 'button',
        'aria-label': label(action),
        'data-replica': action,
        'data-replica-message': id,
        disabled: disabled || undefined,
      },
      text,
    );
  return h(
    '.r-controls',
    {},
    versions > 1 &&
      h(
        '.inline-flex',
        {},
        button('previous', '‹', position === 1),
        h('span', {}, `${position} / ${versions}`),
        button('next', '›', position === versions),
      ),
    copyButton(),
    role === 'assistant' && button('retry', label('retry')),
  );
}

export function attachButton(): HTMLElement {
  return h('button.r-round', { type: 'button', 'aria-label': label('attach') }, '+');
}

/** The names of a message's files and images. */
export function attachmentNames({ files = [], images = [] }: ShownMessage): string[] {
  return [...files, ...images].map(({ name }) => name);
}
