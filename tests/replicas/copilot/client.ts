import { plainAddresses } from '../common/addresses';
import { box, darkClass, plainCode, sendButton, threadOf } from '../common/skin';
import { runApp } from '../kit/client/app';
import { label } from '../kit/client/boot';
import { attachButton } from '../kit/client/controls';
import { h } from '../kit/client/dom';
import { lexical } from '../kit/client/editors/lexical';
import { markdown } from '../kit/client/markdown';

const heading = (speaker: string, said: 'youSaid' | 'itSaid') =>
  h(`h5.fai-${speaker}Message__accessibleHeading`, { style: 'position:absolute;clip-path:inset(50%)' }, label(said));

runApp({
  ...plainAddresses('/chat', '/chat/conversation/'),
  setTheme: darkClass,
  thread: () => threadOf(h('', { 'data-testid': 'MessageListContainer' })),
  rows: 'exchange',
  mounted: 5,
  row: ([question, answer], index) =>
    h(
      '',
      { 'data-message-index': index },
      h(
        '',
        { 'data-testid': 'chatQuestion' },
        heading('User', 'youSaid'),
        h('.r-user', { 'data-testid': 'chatOutput' }, question.content),
      ),
      answer &&
        h(
          '',
          { 'data-testid': 'copilot-message-reply-div' },
          heading('Copilot', 'itSaid'),
          h(
            '.r-answer',
            { 'data-testid': 'markdown-reply', 'data-message-id': answer.id },
            markdown(answer.content, { code: plainCode }),
          ),
        ),
    ),
  editor: () => lexical({ id: 'm365-chat-editor-target-element' }, 'rich'),
  composer(parts) {
    const plus = attachButton();
    plus.dataset.testid = 'PlusMenuButton';
    return h('', {}, box(parts, h(''), plus));
  },
  modelButton: () => undefined,
  sendButton,
});
