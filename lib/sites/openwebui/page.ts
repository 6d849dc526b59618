/** Written from the app's documentation and source. It has not been run against the app. */
import type { SitePage } from '../page-contract';
import { bearer, send } from '../send';

export default {
  locate({ pathname, searchParams }) {
    const match = /^(?:\/c\/([\w:-]+))?\/?$/.exec(pathname);
    if (!match) return undefined;
    const [, chatId] = match;
    const local = chatId?.startsWith('local') ?? false;
    return { chatId, provisional: local, temporary: local || searchParams.get('temporary-chat') === 'true' };
  },
  layouts: [
    {
      name: 'webui',
      user: '#messages-container .user-message',
      assistant: '#messages-container .chat-assistant',
      userBody: '.chat-user',
      assistantBody: '[id="response-content-container"]',
      id: { holder: '#messages-container [id^="message-"]', attribute: 'id', pattern: '[\\da-f-]{36}$' },
      editor: '#chat-input, #chat-textarea',
      anchor: '#send-message-button',
      scroller: '#messages-container',
    },
  ],
  insert: ['paragraphs', 'value', 'paste'],
  fetch: (request, signal) => send(request, signal, bearer(localStorage.getItem('token'))),
  recognize: () =>
    Boolean(document.querySelector('#message-input-container #chat-input') && localStorage.getItem('token')),
} satisfies SitePage;
