import { boot, label, redesigned } from '../kit/client/boot';
import { modelButton } from '../kit/client/composer';
import { attachButton, messageControls } from '../kit/client/controls';
import { h } from '../kit/client/dom';
import { tiptap } from '../kit/client/editors/tiptap';
import { copyButton, markdown } from '../kit/client/markdown';
import type { Skin } from '../kit/client/skin';
import type { Route } from '../kit/types';
import { addresses } from './addresses';
import { codeLines, fileCards, signedIn, thoughtButton } from './common';

const code = (text: string, language: string) =>
  h('pre.r-code', {}, h('.r-code-head', {}, h('', {}, language), copyButton()), codeLines(text));

/** A temporary chat's id never reaches the address. */
const address = (route: Route) => addresses.address(route.temporary ? { ...route, chatId: undefined } : route);

let chosenModel = boot.options.model;

export const classic: Skin = {
  ...signedIn,
  address,
  setTheme: (dark) => document.documentElement.classList.toggle('dark', dark),
  provisionalAddress: (route) => address({ ...route, chatId: `WEB:${crypto.randomUUID()}` }),
  header(_title, _route, model) {
    chosenModel = model;
    const picker = (name: string) => h('button', { 'data-testid': 'model-switcher-dropdown-button' }, name);
    return modelButton({ ...classic, modelButton: picker }, model);
  },
  thread() {
    const list = h('');
    return { scroller: h('', { 'data-scroll-root': '' }, h('', { id: 'thread' }, list)), list };
  },
  rows: 'message',
  mounted: 10,
  placeholder: ([{ id }]) => h('', { 'data-turn-id-container': id, 'data-is-intersecting': false }),
  row([message], index) {
    const { id, role, content } = message;
    const mine = role === 'user';
    const known = mine || !redesigned('answers');
    const marks = {
      'data-message-author-role': role,
      'data-message-id': id,
      'data-message-model-slug': mine ? undefined : chosenModel,
    };
    const body = mine
      ? h('.r-user', {}, h('.whitespace-pre-wrap', {}, content))
      : h(known ? '.markdown.r-answer' : '.r-answer', {}, markdown(content, { code }));
    const turn = h(
      mine ? 'section.r-mine' : 'section',
      known ? { 'data-turn': role, 'data-testid': `conversation-turn-${index + 1}` } : {},
      h('h4.sr-only', {}, label(mine ? 'youSaid' : 'itSaid')),
      thoughtButton(message),
      h('', known ? marks : {}, fileCards(message), body),
      messageControls(message),
    );
    return h('', { 'data-turn-id-container': id, 'data-is-intersecting': true }, turn);
  },

  editor: () => tiptap({ id: 'prompt-textarea' }),
  composer({ editor, files, send }) {
    const slot = redesigned('anchor') ? {} : { 'data-composer-transition-slot': 'trailing' };
    const toolbar = h('.r-toolbar', {}, attachButton(), h('.r-group', slot, send));
    const fallback = h('textarea', { name: 'prompt-textarea', style: 'display:none' });
    return h('form', { 'data-type': 'unified-composer' }, files, fallback, editor, toolbar);
  },
  modelButton: () => undefined,
  sendButton(state) {
    const action = state === 'streaming' ? 'stop' : 'send';
    const attributes = { 'data-testid': `${action}-button`, 'aria-label': label(action) };
    return h('button', { ...attributes, disabled: state === 'empty' || undefined }, action === 'stop' ? '■' : '↑');
  },
};
