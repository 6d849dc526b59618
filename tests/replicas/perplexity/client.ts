import { plainAddresses } from '../common/addresses';
import { box, darkClass, sendButton, threadOf } from '../common/skin';
import { runApp } from '../kit/client/app';
import { h } from '../kit/client/dom';
import { lexical } from '../kit/client/editors/lexical';
import { copyButton, markdown } from '../kit/client/markdown';

const code = (text, language) =>
  h('pre.r-code', {}, copyButton(), h('', { 'data-testid': 'code-language-indicator' }, language), h('code', {}, text));

addEventListener('beforeinput', (event) => event.isTrusted || event.stopImmediatePropagation(), true);

runApp({
  ...plainAddresses('/', '/session/'),
  palette: { accent: '#20808d' },
  setTheme: darkClass,
  thread: () => threadOf(h('.scrollable-container'), h('.max-w-threadContentWidth')),
  rows: 'exchange',
  mounted: 4,
  placeholder: () => h(''),
  row: ([question, answer]) =>
    h(
      '',
      { 'data-workflow-entry': question.id },
      h('.r-user', { 'data-message-bubble': 'right' }, h('.prose', { 'data-renderer': 'lm' }, question.content)),
      answer &&
        h(
          '',
          { 'data-workflow-final-text': '' },
          h('.prose.r-answer', { 'data-renderer': 'lm' }, markdown(answer.content, { code })),
        ),
    ),
  editor: () => lexical({ id: 'ask-input' }),
  pasteLimit: 20_000,
  composer: (parts) => h('', {}, box(parts)),
  modelButton: () => undefined,
  sendButton,
});
