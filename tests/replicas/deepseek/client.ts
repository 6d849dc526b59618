import { plainAddresses } from '../common/addresses';
import { box, codeHeader, sendButton, threadOf } from '../common/skin';
import { runApp } from '../kit/client/app';
import { label } from '../kit/client/boot';
import { h } from '../kit/client/dom';
import { textarea } from '../kit/client/editors/textarea';
import { markdown } from '../kit/client/markdown';

const code = (text, language) =>
  h('.md-code-block.r-code', {}, codeHeader(language, '.md-code-block-banner'), h('pre', {}, text));
const toggle = (name: string) => h('.ds-toggle-button', { role: 'button' }, name);

runApp({
  ...plainAddresses('/', '/a/chat/s/'),
  palette: { accent: '#4d6bfe' },
  setTheme: (dark) => document.body.toggleAttribute('data-ds-dark-theme', dark),
  thread() {
    const list = h('.ds-virtual-list-visible-items');
    return threadOf(h('.ds-virtual-list', {}, h('.ds-virtual-list-items', {}, list)), list);
  },
  rows: 'message',
  mounted: 8,
  row([{ role, content, thinking }], index) {
    const answer = () => [
      thinking &&
        h('._74c0879.r-aside', {}, label('thought'), h('.ds-think-content', {}, h('.ds-markdown', {}, thinking))),
      h('.ds-markdown.ds-assistant-message-main-content.r-answer', {}, markdown(content, { code })),
    ];
    const body = role === 'user' ? h('.fbb737a4.r-user', {}, content) : answer();
    return h('._9663006', { 'data-virtual-list-item-key': index + 1 }, h('.ds-message', {}, body));
  },
  editor: () => textarea({ class: 'ds-scroll-area', name: 'search' }),
  composer: (parts) => h('', {}, box(parts, h('.bf38813a'), h('.r-group', {}, toggle('DeepThink'), toggle('Search')))),
  modelButton: () => undefined,
  sendButton: (state) =>
    sendButton(
      state,
      '.ds-button--primary.ds-button--circle',
      { role: 'button' },
      h('path', { d: state === 'streaming' ? 'M2 4.88C2 3' : 'M8.3 1' }),
    ),
});
