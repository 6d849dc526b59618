import { runApp, showSignIn } from '../kit/client/app';
import { label, options, ownFetch, redesigned } from '../kit/client/boot';
import { attachButton, attachmentNames, messageControls } from '../kit/client/controls';
import { h } from '../kit/client/dom';
import { quill } from '../kit/client/editors/quill';
import { copyButton, type MarkdownStyle, markdown } from '../kit/client/markdown';
import type { Skin } from '../kit/client/skin';
import type { ShownMessage } from '../kit/types';
import { accountPrefix, addresses } from './addresses';

options.editorFaults = [...(options.editorFaults ?? []), 'flatten'];

const style: MarkdownStyle = {
  code: (text, language) =>
    h(
      'code-block.r-code',
      {},
      h('.code-block-decoration.r-code-head', {}, h('span', {}, language), copyButton()),
      h('pre', {}, h('code', { 'data-test-id': 'code-content' }, text)),
    ),
  math: (tex) => h('span.math-inline', { 'data-math': tex }, h('span.katex-html', {}, tex.replace(/[\\{}^_]/g, ''))),
  table: (table) => h('response-element', {}, h('table-block', {}, table)),
};

function question(message: ShownMessage) {
  const lines = message.content.split('\n').map((line) => h('p.query-text-line', {}, line || h('br')));
  const repeat = h('h5.cdk-visually-hidden', {}, `${label('youSaid')} ${message.content.slice(0, 60)}`);
  return h(
    'user-query',
    {},
    attachmentNames(message).map((name) => h('.file-preview-container.r-file', {}, name)),
    h('.query-text.r-user', {}, repeat, lines),
  );
}

function answer(message: ShownMessage, turnId: string) {
  const { content, thinking, streaming = false } = message;
  if (streaming && !content) return h('pending-request', {}, '…');
  const controls = h('message-actions', {}, messageControls(message));
  if (redesigned('answers')) return h('.r-answer', {}, markdown(content, style), controls);
  const thoughts = h('.thoughts-content', {}, h('message-content', {}, h('.markdown', {}, thinking)));
  const body = h('.markdown.markdown-main-panel.r-answer', { 'aria-busy': streaming }, markdown(content, style));
  return h(
    'model-response',
    {},
    h('h6.cdk-visually-hidden', {}, label('itSaid')),
    thinking &&
      h('model-thoughts.r-aside', {}, h('.thoughts-container', {}, h('button', {}, label('thought')), thoughts)),
    h('message-content', { id: `message-content-id-r_${turnId}` }, body),
    h(streaming ? '.response-footer' : '.response-footer.complete', {}, controls),
  );
}

const skin: Skin = {
  ...addresses,
  palette: {
    page: 'light-dark(#fff, #131314)',
    side: 'light-dark(#f0f4f9, #1e1f20)',
    box: 'light-dark(#fff, #1e1f20)',
    bubble: 'light-dark(#e9eef6, #282a2c)',
    accent: 'light-dark(#0b57d0, #a8c7fa)',
  },
  setTheme: (dark) => document.body.setAttribute('class', dark ? 'dark-theme' : 'light-theme'),
  sendPath: ({ account }) =>
    `${accountPrefix(account)}/_/BardChatUi/data/assistant.lamda.BardFrontendService/StreamGenerate`,
  async readHistory({ account, chatId }, occasion) {
    if (occasion !== 'open') return;
    const call = ['hNvQHb', JSON.stringify([`c_${chatId}`, 10, null, 1, [1], [4], null, 1]), null, 'generic'];
    const body = new URLSearchParams({ 'f.req': JSON.stringify([[call]]), at: window.WIZ_global_data.SNlM0e });
    const path = `${accountPrefix(account)}/_/BardChatUi/data/batchexecute?rpcids=hNvQHb&rt=c`;
    await (await ownFetch(path, { method: 'POST', body })).text();
  },

  sidebar: ([newChat, ...chats]) =>
    h(
      'nav',
      {},
      h('', { 'data-test-id': 'new-chat-button' }, newChat),
      h('button', { 'data-test-id': 'temp-chat-button', 'data-replica': 'temporary' }, label('temporary')),
      h('infinite-scroller', {}, chats),
    ),
  thread() {
    const list = h('');
    const scroller = h('infinite-scroller.chat-history', { 'data-test-id': 'chat-history-container' }, list);
    return { root: h('', { id: 'chat-history' }, scroller), scroller, list };
  },
  rows: 'exchange',
  pageSize: 20,
  row: ([asked, answered]) =>
    h('.conversation-container', { id: asked.id }, question(asked), answered && answer(answered, asked.id)),

  editor: () => quill('rich-textarea'),
  composer({ editor, files, model, send }) {
    const [trailing, picker, switcher] = redesigned('anchor')
      ? ['', '', '']
      : ['.trailing-actions-wrapper', '.model-picker-container', 'bard-mode-switcher'];
    const actions = h(
      `${trailing}.r-group`,
      {},
      h(picker, {}, h(switcher, {}, model)),
      h('.input-buttons-wrapper-bottom', {}, send),
    );
    const toolbar = h('.r-toolbar', {}, h('.leading-actions-wrapper', {}, attachButton()), actions);
    const field = h('.text-input-field', {}, files, editor, toolbar);
    return h(
      'input-container',
      {},
      h('.input-area-container', {}, h('input-area-v2', {}, h('.input-area', {}, field))),
    );
  },
  modelButton: (name) =>
    h(
      'button.input-area-switch',
      { 'data-test-id': 'bard-mode-menu-button' },
      h('span.picker-primary-text', {}, name.replace(/^[\d.]+ /, '')),
    ),
  sendButton(state) {
    if (state === 'streaming') return h('button.send-button.stop', { 'aria-label': label('stop') }, '■');
    return state === 'ready' ? h('button.send-button.submit', { 'aria-label': label('send') }, '↑') : undefined;
  },
};

if (options.signedOut) showSignIn('/signin');
else runApp(skin);
