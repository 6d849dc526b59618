import { plainAddresses } from '../common/addresses';
import { box, darkClass, sendButton, threadOf } from '../common/skin';
import { runApp } from '../kit/client/app';
import { label } from '../kit/client/boot';
import { modelButton } from '../kit/client/composer';
import { h } from '../kit/client/dom';
import { textarea } from '../kit/client/editors/textarea';
import { markdown } from '../kit/client/markdown';
import type { Skin } from '../kit/client/skin';

/** Monaco: a textarea of its own, line numbers, and rows in any order with no-break spaces. */
function code(text: string, language: string) {
  const lines = text
    .split('\n')
    .map((line, index) =>
      h('.view-line', { style: `position:absolute;top:${index * 20}px` }, line.replaceAll(' ', '\u00a0')),
    );
  return h(
    'pre.qwen-markdown-code.r-code',
    {},
    h('.r-code-head', {}, language),
    h('textarea.inputarea', { style: 'position:absolute;width:1px;height:1px;opacity:0' }),
    h('.margin', { style: 'display:none' }, ...lines.map((_, index) => h('.line-numbers', {}, String(index + 1)))),
    h(
      '.view-lines',
      { 'aria-hidden': true, style: `position:relative;height:${lines.length * 20}px` },
      lines.reverse(),
    ),
  );
}

const math = (tex: string) =>
  h('span.qwen-markdown-latex', {}, h('span.katex', {}, h('math', {}, h('mrow', {}, 'x'), tex)));

const skin: Skin = {
  ...plainAddresses('/', '/c/'),
  palette: { accent: '#615ced' },
  setTheme: darkClass,
  header: (_title, _route, model) => h('', { id: 'qwen-chat-header-left' }, modelButton(skin, model)),
  thread: () => threadOf(h('.chat-messages'), h('', { id: 'chat-message-container' })),
  rows: 'message',
  pageSize: 20,
  row: ([{ id, role, content, thinking }]) =>
    role === 'user'
      ? h('.qwen-chat-message-user', {}, h('p.user-message-content.r-user', {}, content))
      : h(
          '.qwen-chat-message-assistant',
          { id: `qwen-chat-message-assistant-${id}` },
          thinking && h('.qwen-chat-thinking-tool-status-card-wraper.r-aside', {}, label('thought')),
          h('.response-message-content.phase-answer.r-answer', {}, markdown(content, { code, math })),
        ),
  editor: () => textarea({ class: 'message-input-textarea' }),
  composer: (parts) => h('', {}, box({ ...parts, model: h('.r-slot') }, h('.message-input-right-button'))),
  modelButton: (name) => h('button.index-module__model-selector-text___XvWe0', {}, name),
  sendButton: (state) => sendButton(state, state === 'streaming' ? 'button.stop-button' : 'button.send-button'),
};

runApp(skin);
