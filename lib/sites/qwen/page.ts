import type { SitePage } from '../page-contract';
import { bearer, send } from '../send';

export default {
  locate({ pathname }) {
    const match = /^(?:\/c\/([\w-]+))?\/?$/.exec(pathname);
    if (!match) return undefined;
    const [, chatId] = match;
    return { chatId, provisional: chatId !== undefined && !/^[\da-f-]{36}$/.test(chatId) };
  },
  layouts: [
    {
      name: 'studio',
      user: '.qwen-chat-message-user',
      assistant: '.qwen-chat-message-assistant',
      userBody: '.user-message-content',
      assistantBody: '.response-message-content',
      id: { holder: '[id^=qwen-chat-message-]', attribute: 'id', pattern: '[\\da-f-]{36}$' },
      skip: '.qwen-chat-thinking-tool-status-card-wraper,.qwen-markdown-citation',
      streaming: 'button.stop-button',
      editor: 'textarea.message-input-textarea',
      anchor: '.message-input-right-button',
      model: '#qwen-chat-header-left [class*=model-selector-text]',
      scroller: '.chat-messages',
    },
  ],
  insert: ['value'],
  fetch: (request, signal) => send(request, signal, { ...bearer(localStorage.getItem('token')), source: 'web' }),
} satisfies SitePage;
