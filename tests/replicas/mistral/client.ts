import { plainAddresses } from '../common/addresses';
import { codeHeader, darkClass, sendButton, threadOf } from '../common/skin';
import { runApp } from '../kit/client/app';
import { attachButton } from '../kit/client/controls';
import { h } from '../kit/client/dom';
import { tiptap } from '../kit/client/editors/tiptap';
import { markdown } from '../kit/client/markdown';

const code = (text, language) =>
  h('pre', {}, h('.r-code', { 'data-testid': 'code-block' }, codeHeader(language), h('pre', {}, h('code', {}, text))));

function table(source: HTMLElement) {
  const cells = [...source.querySelectorAll('th,td')].map((cell) =>
    cell.matches('th')
      ? h('', { role: 'columnheader' }, h('button', {}, cell.textContent))
      : h('', { role: 'cell' }, ...cell.childNodes),
  );
  return h(
    '',
    { role: 'table', style: `display:grid;grid:auto/repeat(${source.querySelectorAll('th').length},auto)` },
    cells,
  );
}

runApp({
  ...plainAddresses('/chat', '/chat/'),
  palette: { accent: '#fa500f' },
  setTheme: darkClass,
  thread: () =>
    threadOf(h('', { 'data-radix-scroll-area-viewport': '' }), h('', { 'data-testid': 'conversation-layout' })),
  rows: 'message',
  pageSize: 40,
  row([{ id, role, content, thinking }]) {
    const answer = () => [
      thinking && h('', { role: 'region', inert: '', style: 'height:0;overflow:hidden' }, thinking),
      h('.r-answer', { dir: 'auto', 'data-message-part-type': 'answer' }, markdown(content, { code, table })),
    ];
    const body = h(role === 'user' ? '.r-user' : '', { dir: 'auto' }, role === 'user' ? content : answer());
    return h('', { 'data-message-author-role': role, 'data-message-id': id }, body, h('.r-aside', {}, '1:04pm'));
  },
  editor: () => tiptap({}),
  composer({ files, editor, send }) {
    const mode = h('.r-group', {}, h('button', { type: 'button' }, 'Chat'), send);
    const row = { class: '@container/chat-input-row', style: 'display:flex;align-items:end;gap:8px' };
    return h('form', {}, files, h('', row, attachButton(), h('', { style: 'flex:1;min-width:0' }, editor), mode));
  },
  modelButton: () => undefined,
  sendButton,
});
