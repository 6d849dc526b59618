/** Written from the app's documentation and source. It has not been run against the app. */
import type { SitePage } from '../page-contract';

const EDITOR = 'form textarea[data-testid="text-input"]';

export default {
  locate({ pathname }) {
    // The app may be served under a prefix.
    const id = /\/c\/([\w-]+)\/?$/.exec(pathname)?.[1];
    return id ? { chatId: id === 'new' ? undefined : id } : undefined;
  },
  layouts: [
    {
      name: 'chat',
      user: '.message-render:has(.user-turn)',
      assistant: '.message-render:has(.agent-turn)',
      userBody: '.message-content',
      assistantBody: '.message-content',
      id: { holder: '.message-render', attribute: 'id' },
      streaming: '[data-testid="stop-generation-button"], .message-content.submitting',
      editor: EDITOR,
      anchor: '[data-testid="send-button"], [data-testid="stop-generation-button"]',
      scroller: '.scrollbar-gutter-stable:has(.message-render)',
    },
  ],
  insert: ['value'],
  // The address does not tell. The app keeps its switch for temporary chats here, and sets it to suit each chat that opens.
  isTemporary: () => localStorage.getItem('isTemporary') === 'true',
  recognize: () =>
    Boolean(
      document.querySelector(EDITOR) && ['appTitle', 'lastConversationSetup'].some((key) => localStorage.getItem(key)),
    ),
} satisfies SitePage;
