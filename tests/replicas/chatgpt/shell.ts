import { Mark } from '@tiptap/core';
import { label, options, redesigned } from '../kit/client/boot';
import { attachButton, messageControls } from '../kit/client/controls';
import { h } from '../kit/client/dom';
import { tiptap } from '../kit/client/editors/tiptap';
import { copyButton, markdown } from '../kit/client/markdown';
import type { Skin } from '../kit/client/skin';
import type { Route, ShownMessage } from '../kit/types';
import { addresses } from './addresses';
import { codeLines, fileCards, signedIn, thoughtButton } from './common';

const literalPaste = Mark.create({
  name: 'literal',
  parseHTML: () => [{ tag: 'span[data-prompt-literal-paste]' }],
  renderHTML: () => ['span', { 'data-prompt-literal-paste': '' }, 0],
});

/** The editor knows Markdown: on sending, it escapes whatever was not marked as pasted. */
function editor() {
  const stock = tiptap({ 'data-composer-markdown': '' }, [literalPaste]);
  const inline = ({ type, text = '', marks = [] }) => {
    if (type === 'hardBreak') return '\n';
    return marks.some((mark) => mark.type === 'literal') ? text : text.replace(/[*_#`]/g, '\\$&');
  };
  const block = ({ content = [] }) => content.map((node) => (node.content ? block(node) : inline(node))).join('');
  return { ...stock, outgoing: () => stock.tiptap.getJSON().content.map(block).join('\n') };
}

const code = (text: string, language: string) =>
  h(
    '.r-code',
    { 'data-markdown-copy': 'code-block' },
    h('.r-code-head', { 'data-markdown-copy': 'exclude' }, language, copyButton()),
    h('', { 'data-language': language }, codeLines(text)),
  );

function unit(message: ShownMessage, turn: string, { chatId }: Route) {
  const { id, role, content } = message;
  const mine = role === 'user';
  const controls = h('.turn-action-controls', {}, messageControls(message));
  if (!mine && redesigned('answers')) return h('.r-answer', {}, markdown(content, { code }), controls);
  const selection = { 'data-chatgpt-selection-message-id': id, 'data-chatgpt-selection-conversation-id': chatId };
  const body = mine
    ? h('.r-user', { 'data-user-message-bubble': '' }, h('.whitespace-pre-wrap', {}, content))
    : h('.r-answer', { 'data-markdown-text-style': 'assistant-message' }, markdown(content, { code }));
  return h(
    mine ? '.r-mine' : '',
    { 'data-chatgpt-search-unit-key': `${turn}:${mine ? 0 : 2}:${role}`, 'data-chatgpt-search-message-ids': id },
    h('h4.sr-only', { 'data-conversation-role': role }, label(mine ? 'youSaid' : 'itSaid')),
    fileCards(message),
    thoughtButton(message),
    h('', selection, body),
    controls,
  );
}

export const shell: Skin = {
  ...signedIn,
  setTheme: () => options.theme && document.documentElement.setAttribute('data-theme', options.theme),
  provisionalAddress: (route) => addresses.address({ ...route, chatId: `local-chatgpt%3A${crypto.randomUUID()}` }),
  sidebar(links) {
    const row = ({ dataset, textContent }: HTMLElement) => {
      const { chatId } = JSON.parse(dataset.replicaRoute);
      const key = { 'data-sidebar-chatgpt-conversation-key': chatId && `chatgpt:conversation:${chatId}` };
      return h('', { ...key, 'data-replica': 'open', 'data-replica-route': dataset.replicaRoute }, textContent);
    };
    return h('nav', {}, links.map(row));
  },
  thread() {
    const list = h('');
    const thread = h('', { 'data-thread-find-target': 'conversation' }, list);
    return { scroller: h('', { 'data-app-action-timeline-scroll': '' }, thread), list };
  },
  rows: 'exchange',
  mounted: 5,
  row(messages, index, _, route) {
    const turn = `fallback-turn-${index}`;
    const state = { 'data-talvt-turn-state': messages.at(-1).streaming ? 'in_progress' : 'complete' };
    const units = h('', state, ...messages.map((message) => unit(message, turn, route)));
    return h(
      '',
      {},
      h('', { 'data-turn-key': messages[0].id }, h('', { 'data-content-search-turn-key': turn }, units)),
    );
  },

  editor,
  composer({ editor, files, model, send }) {
    const toolbar = h(
      '.r-toolbar',
      { 'data-composer-footer-responsive': '' },
      attachButton(),
      h('.r-group', {}, model, send),
    );
    return h('form', { 'data-chatgpt-composer': '' }, h('', { 'data-composer-body': '' }, files, editor, toolbar));
  },
  modelButton(name) {
    const thinks = name.includes('Thinking');
    const effort = { 'data-selected-reasoning-effort': thinks ? 'medium' : 'none' };
    return h('button', { type: 'button', 'data-codex-intelligence-trigger': '', ...effort }, name);
  },
  sendButton(state) {
    if (state === 'streaming') return h('button', { type: 'button', 'aria-label': label('stop') }, '■');
    return state === 'ready' ? h('button', { type: 'submit', 'aria-label': label('send') }, '↑') : undefined;
  },
};
