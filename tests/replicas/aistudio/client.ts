import { plainAddresses } from '../common/addresses';
import { box, codeHeader, sendButton, threadOf } from '../common/skin';
import { runApp } from '../kit/client/app';
import { options } from '../kit/client/boot';
import { h } from '../kit/client/dom';
import { textarea } from '../kit/client/editors/textarea';
import { markdown } from '../kit/client/markdown';

const BLOCK = { style: 'display:block' };
/** Stands in for the site's count: any figure will do that no estimate would arrive at. */
const COUNT = 54_533;

const code = (text, language) =>
  h('ms-code-block.r-code', BLOCK, codeHeader(language), h('pre', {}, h('code', {}, text)));

function turn(role: string, chunk?: HTMLElement) {
  const content = h(
    '.turn-content',
    {},
    h('.author-label.r-aside', {}, role),
    chunk && h('ms-prompt-chunk', BLOCK, chunk),
  );
  return h('ms-chat-turn', BLOCK, h('.chat-turn-container', {}, h('', { 'data-turn-role': role }, content)));
}

runApp({
  ...plainAddresses('/prompts/new_chat', '/prompts/'),
  setTheme: (dark) => document.body.classList.toggle('dark-theme', dark),
  header(title, { chatId }) {
    const count = `${(chatId ? COUNT : 0).toLocaleString(options.locale ?? 'en')} tokens`;
    return h(
      '',
      {},
      h('span.mode-title', {}, `${title} `),
      h('ms-token-count', {}, h('span.v3-token-count-value', {}, count)),
    );
  },
  thread: () => threadOf(h('')),
  rows: 'message',
  mounted: 10,
  placeholder: ([{ role }]) => turn(role === 'user' ? 'User' : 'Model'),
  row: ([{ role, content, thinking }]) =>
    role === 'user'
      ? turn('User', h('ms-text-chunk.r-user', BLOCK, content))
      : h(
          '',
          {},
          thinking && turn('Model', h('ms-thought-chunk.r-aside', BLOCK, h('ms-text-chunk', {}, thinking))),
          turn('Model', h('ms-text-chunk.r-answer', BLOCK, h('ms-cmark-node', {}, markdown(content, { code })))),
        ),
  editor: () => textarea({ class: 'textarea' }),
  composer: (parts) => h('ms-prompt-box', BLOCK, h('.prompt-box-container', {}, box(parts, h('.buttons-row')))),
  modelButton: (name) => h('button.model-selector-card', {}, h('span', { 'data-test-id': 'model-name' }, name)),
  sendButton: (state) =>
    sendButton(state, state === 'streaming' ? 'ms-stop-button' : 'ms-run-button', { role: 'button' }),
});
