import { label } from '../kit/client/boot';
import { attachButton } from '../kit/client/controls';
import { h } from '../kit/client/dom';
import { textarea } from '../kit/client/editors/textarea';
import { markdown } from '../kit/client/markdown';
import type { Skin } from '../kit/client/skin';
import { addresses } from './addresses';

const code = (text: string, language: string) =>
  h('pre.r-code', {}, h('code', { class: `language-${language}` }, text));

/** The signed-out page. It has no stored copy of a chat, and its address never changes. */
export const lite: Skin = {
  route: addresses.route,
  address: () => '/',
  setTheme() {},
  sendPath: () => '/backend-anon/f/conversation',
  sidebar: ([newChat]) => h('nav', {}, newChat),
  thread({ chatId }) {
    const list = h('ol', { 'data-conversation-transcript': '' });
    return { scroller: h('section', { 'data-conversation-id': chatId ?? crypto.randomUUID() }, list), list };
  },
  rows: 'message',
  row: ([{ id, role, content, streaming }]) =>
    h(
      'li',
      { id, 'data-message-role': role, 'data-message-complete': streaming ? undefined : '' },
      h('h4.sr-only', {}, label(role === 'user' ? 'youSaid' : 'itSaid')),
      role === 'user'
        ? h('.r-user.whitespace-pre-wrap', { 'data-user-message-copy': '' }, content)
        : h('.r-answer', { 'data-assistant-markdown': '' }, markdown(content, { code })),
    ),
  editor: () => textarea({ id: 'mobile-composer-prompt' }),
  composer: ({ editor, send }) => h('form', {}, editor, h('.r-toolbar', {}, attachButton(), send)),
  modelButton: () => undefined,
  sendButton: (state) =>
    state === 'streaming'
      ? h('button', { type: 'button', 'aria-label': label('stop') }, '■')
      : h('button', { type: 'submit', 'aria-label': label('send') }, '↑'),
};
