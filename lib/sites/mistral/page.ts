import type { SitePage } from '../page-contract';

export default {
  locate({ pathname }) {
    const match = /^(?:\/(?:chat|work)(?:\/([\da-f-]{36}))?)?\/?$/.exec(pathname);
    return match ? { chatId: match[1] } : undefined;
  },
  layouts: [
    {
      name: 'conversation',
      user: '[data-message-author-role=user]',
      assistant: '[data-message-author-role=assistant]',
      userBody: '[dir=auto]',
      assistantBody: '[data-message-part-type=answer]',
      code: '[data-testid=code-block]',
      id: { holder: '[data-message-id]', attribute: 'data-message-id' },
      skip: '[role=region],.rich-table-title-bar',
      editor: 'form .ProseMirror[contenteditable=true],textarea[name="message.text"]',
      anchor: 'form [class*=chat-input-row]>:last-child:not(:has(.ProseMirror))',
      scroller: '[data-radix-scroll-area-viewport]:has([data-testid=conversation-layout])',
    },
  ],
  insert: ['value', 'insert-text', 'by-line', 'paragraphs'],
} satisfies SitePage;
