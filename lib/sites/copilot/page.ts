import type { SitePage } from '../page-contract';

export default {
  locate({ pathname }) {
    const match = /^(?:\/chat|\/(?:chat\/conversation|chats)\/([\w-]+))?\/?$/.exec(pathname);
    return match ? { chatId: match[1] } : undefined;
  },
  layouts: [
    {
      name: 'fluent',
      user: '[data-testid=chatQuestion]',
      assistant: '[data-testid=copilot-message-reply-div]',
      userBody: '[data-testid=chatOutput]',
      assistantBody: '[data-testid=markdown-reply]',
      skip: '[class*=__accessibleHeading]',
      editor: '#m365-chat-editor-target-element',
      anchor: '[data-testid=PlusMenuButton]',
      scroller: '#llm-web-ui-messageList-scrollable-container,[data-testid=MessageListContainer]',
    },
    {
      name: 'earlier app',
      user: '[data-content=user-message]',
      assistant: '[data-content=ai-message]',
      code: 'div:has(>div+div>div>pre):not(:has(p))',
      skip: '[data-copy=false]:not([data-content=conversation])',
      editor: 'textarea#userInput',
      anchor: '[data-testid^=composer-chat-mode]',
      model: '[data-testid^=composer-chat-mode]',
    },
  ],
  insert: ['value', 'before-input', 'paste', 'by-line'],
} satisfies SitePage;
