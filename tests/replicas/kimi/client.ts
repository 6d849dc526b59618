import { plainAddresses } from '../common/addresses';
import { box, darkClass, plainCode, sendButton, threadOf } from '../common/skin';
import { runApp } from '../kit/client/app';
import { h } from '../kit/client/dom';
import { lexical } from '../kit/client/editors/lexical';
import { markdown } from '../kit/client/markdown';

const prose = (text: string) => h('.markdown-container', {}, h('.markdown', {}, markdown(text, { code: plainCode })));

runApp({
  ...plainAddresses('/', '/chat/'),
  setTheme: darkClass,
  thread: () => threadOf(h('.chat-detail-main'), h('.chat-content-list')),
  rows: 'message',
  row([{ role, content, thinking }]) {
    const body =
      role === 'user'
        ? h('.user-content.r-user', {}, content)
        : h(
            '.segment-content-box.r-answer',
            {},
            thinking && h('.thinking-container.r-aside', {}, prose(thinking)),
            prose(content),
          );
    return h(`.chat-content-item-${role}`, {}, h(`.segment-${role}`, {}, body));
  },
  editor: () => lexical({ class: 'chat-input-editor' }),
  composer: (parts) => h('.chat-editor-action', {}, box(parts, h('.right-area'))),
  modelButton: (name) => h('button.current-model', {}, h('span.model-name', {}, h('span.name', {}, name))),
  sendButton: (state) =>
    sendButton(state, `.send-button-container${{ empty: '.disabled', streaming: '.stop' }[state] ?? ''}`, {
      role: 'button',
    }),
});
