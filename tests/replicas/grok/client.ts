import { box, codeHeader, darkClass, sendButton, threadOf } from '../common/skin';
import { runApp } from '../kit/client/app';
import { label } from '../kit/client/boot';
import { h } from '../kit/client/dom';
import { tiptap } from '../kit/client/editors/tiptap';
import { markdown } from '../kit/client/markdown';
import { addresses } from './addresses';

const code = (text, language) =>
  h('.r-code', { 'data-testid': 'code-block' }, codeHeader(language), h('pre', {}, h('code', {}, text)));

runApp({
  ...addresses,
  setTheme: darkClass,
  thread: () => threadOf(h('', { 'data-testid': 'chat-transcript-scroller' })),
  rows: 'message',
  pageSize: 50,
  mounted: 15,
  // Classes are hashed, so the body has none of its own, and prompts are rendered as Markdown.
  row: ([{ id, role, content, thinking, streaming }]) =>
    h(
      '.grok-78zum5',
      { 'data-plane-row': `gateway:${id}` },
      h(
        '',
        { id: `response-${id}` },
        h(
          role === 'user' ? '.r-user' : '.r-answer',
          { 'data-testid': `${role}-message` },
          h(
            'h2',
            { 'data-no-copy': true, style: 'position:absolute;clip-path:inset(50%)' },
            label(role === 'user' ? 'youSaid' : 'itSaid'),
          ),
          thinking && h('.thinking-container.r-aside', {}, label('thought')),
          h('', { 'data-sd-animate': streaming || undefined }, markdown(content, { code })),
        ),
      ),
    ),
  editor: () => tiptap({}),
  composer: (parts) => h('form', {}, h('', { 'data-testid': 'chat-input' }, box(parts))),
  modelButton: (name) => h('button', { id: 'model-select-trigger', type: 'button' }, name),
  sendButton: (state) =>
    state === 'empty'
      ? undefined
      : sendButton(state, 'button', { type: 'submit' }, state === 'streaming' && h('g', { id: 'name=player-stop' })),
});
