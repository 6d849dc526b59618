import { runApp, showSignIn } from '../kit/client/app';
import { label, options, ownFetch, redesigned } from '../kit/client/boot';
import { attachButton, attachmentNames, messageControls } from '../kit/client/controls';
import { h } from '../kit/client/dom';
import { tiptap } from '../kit/client/editors/tiptap';
import { copyButton, markdown } from '../kit/client/markdown';
import type { Skin } from '../kit/client/skin';
import type { ShownMessage } from '../kit/types';
import { addresses, ORGANIZATION } from './addresses';

const merged = options.layout === 'merged';
const earlier = options.layout === 'earlier';
const chatPath = (chatId = 'new') => `/api/organizations/${ORGANIZATION}/chat_conversations/${chatId}`;

if (navigator.userAgent.includes('Firefox')) options.editorFaults = [...(options.editorFaults ?? []), 'flatten'];

const code = (text: string, language: string) =>
  h(
    '.r-code',
    {},
    h('.r-code-head', {}, h('.text-text-500', {}, language), copyButton()),
    h('pre.code-block__code', {}, h('code', { class: language ? `language-${language}` : undefined }, text)),
  );

function question(message: ShownMessage) {
  const paragraphs = message.content.split('\n\n').map((text) => h('p.whitespace-pre-wrap', {}, text));
  return [
    attachmentNames(message).map((name) => h('.r-file', { 'data-testid': 'file-thumbnail' }, name)),
    h('.r-user', { 'data-testid': 'user-message' }, paragraphs),
  ];
}

function answer({ content, thinking, tools, streaming = false }: ShownMessage) {
  const body = markdown(content, { code });
  if (redesigned('answers')) return h('.r-answer', {}, body);
  const status = (thinking || tools) && h('button.r-aside', {}, tools?.[0]?.name ?? label('thought'));
  const prose = h('.standard-markdown', earlier ? {} : { 'data-cds': 'Prose', 'data-perf-reply-text': '' }, body);
  return h(
    '',
    { 'data-is-streaming': streaming, 'data-testid': earlier ? undefined : 'assistant-message' },
    h(
      '.font-claude-response.r-answer',
      {},
      earlier ? status : status && h('', { 'data-cds': 'TurnStatus' }, status),
      prose,
    ),
  );
}

function row([message]: ShownMessage[], index: number, total: number) {
  const mine = message.role === 'user';
  const parts = [
    h('h2.sr-only', {}, `${label(mine ? 'youSaid' : 'itSaid')} ${message.content.slice(0, 60)}`),
    mine ? question(message) : answer(message),
    h(mine ? '.r-mine' : '', earlier ? {} : { 'data-cds': 'MessageActions' }, messageControls(message)),
  ];
  if (earlier) return h('', { 'data-test-render-count': 1 }, parts);
  const key = !mine && message.version[0] === 1 ? `${message.parent}-hub-reply` : message.id;
  return h(
    '',
    {
      'data-testid': 'transcript-row',
      'data-index': index,
      'data-perf-row': mine ? 'human' : redesigned('answers') ? undefined : 'assistant',
      'data-perf-row-streaming': message.streaming ?? false,
    },
    h(
      '',
      { role: 'article', 'aria-posinset': index + 1, 'aria-setsize': total },
      h('', { 'data-turn-key': merged ? key : undefined }, parts),
    ),
  );
}

const skin: Skin = {
  ...addresses,
  palette: {
    page: 'light-dark(#faf9f5, #262624)',
    side: 'light-dark(#f3f1ea, #1f1e1d)',
    box: 'light-dark(#fff, #30302e)',
    bubble: 'light-dark(#f0eee6, #141413)',
    accent: '#c6613f',
    'answer-font': 'Georgia, serif',
  },
  setTheme: (dark) => document.documentElement.setAttribute('data-mode', dark ? 'dark' : 'light'),
  sendPath: ({ chatId }) =>
    merged
      ? '/claudeai-rpc/anthropic.bard.api.v1alpha.ConversationService/PerformAction'
      : `${chatPath(chatId)}/completion`,
  async readHistory({ chatId, temporary }) {
    if (merged) return;
    if (temporary) sessionStorage.incognito_temporary_conversation_uuid = JSON.stringify({ uuid: chatId });
    await (await ownFetch(`${chatPath(chatId)}?tree=True&rendering_mode=messages&render_all_tools=true`)).json();
  },
  viewOnlyBranches: merged,

  sidebar: (links) => h('nav', { 'data-testid': 'sidebar' }, links),
  header: (title, { chatId }) =>
    h('', {}, chatId && h('button', { 'data-testid': earlier ? 'chat-menu-trigger' : 'chat-title-split' }, title)),
  thread() {
    const list = h('', earlier ? {} : { role: 'feed' });
    return { scroller: h('', earlier ? {} : { 'data-testid': 'transcript-list' }, list), list };
  },
  rows: 'message',
  row,
  pageSize: merged ? 40 : undefined,
  mounted: earlier ? undefined : 10,

  editor: () => tiptap({ 'data-testid': 'chat-input' }),
  pasteLimit: 4000,
  composer({ editor, files, model, send }) {
    if (earlier) {
      const toolbar = h('.r-toolbar', { style: 'display:flex' }, attachButton(), h('.r-group', {}, model, send));
      return h('fieldset', {}, h('', { 'data-testid': 'chat-input-grid-container' }, files, editor, toolbar));
    }
    const group = (side: string, ...controls: HTMLElement[]) =>
      h('.r-group', { style: `position:absolute;bottom:10px;${side}:14px` }, controls);
    return h(
      '',
      { 'data-cds': 'ChatComposer', style: 'padding-bottom:46px' },
      files,
      h('', { 'data-cds': 'ChatComposerEditor' }, editor),
      h('.r-slot', { 'data-cds': 'ChatComposerActions' }, group('left', attachButton()), group('right', model, send)),
    );
  },
  modelButton: (name) =>
    h('button', { 'data-testid': 'model-selector-dropdown', 'aria-label': `${label('model')}: ${name} · High` }, name),
  sendButton(state) {
    const action = state === 'streaming' ? 'stop' : 'send';
    const attributes = { 'aria-label': label(action), 'data-testid': earlier ? undefined : `chat-input-${action}` };
    return h('button', { ...attributes, disabled: state === 'empty' || undefined }, action === 'stop' ? '■' : '↑');
  },
};

if (options.signedOut) showSignIn('/login');
else runApp(skin);
