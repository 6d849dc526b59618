import { label } from '../kit/client/boot';
import { attachButton } from '../kit/client/controls';
import { h } from '../kit/client/dom';
import { copyButton } from '../kit/client/markdown';
import type { ComposerParts, ComposerState } from '../kit/client/skin';

export const darkClass = (dark: boolean) => document.documentElement.classList.toggle('dark', dark);

export function threadOf(scroller: HTMLElement, list = h('')) {
  if (!scroller.contains(list)) scroller.append(list);
  return { scroller, list };
}

/** The editor above a toolbar, whose right end is `trailing`. */
export function box({ files, editor, model, send }: ComposerParts, trailing = h(''), leading = attachButton()) {
  trailing.classList.add('r-group');
  trailing.append(model, send);
  return [files, editor, h('.r-toolbar', { style: 'display:flex' }, leading, trailing)];
}

export function sendButton(state: ComposerState, name = 'button', attributes = {}, icon?: HTMLElement) {
  const stops = state === 'streaming';
  return h(
    name,
    {
      'aria-label': label(stops ? 'stop' : 'send'),
      style: 'display:flex;align-items:center;justify-content:center',
      ...attributes,
    },
    icon,
    stops ? '■' : '↑',
  );
}

export const codeHeader = (language: string, name = '') =>
  h(`${name}.r-code-head`, {}, h('span', {}, language), copyButton());

export const plainCode = (text: string, language: string) =>
  h('pre.r-code', {}, h('code', { class: `language-${language}` }, text));
