import type { Layout, SitePage } from '../page-contract';

const COMMON = {
  userBody: '.response-content-markdown',
  assistantBody: '.response-content-markdown',
  code: '[data-testid=code-block]',
  id: { holder: '[id^=response-]', attribute: 'id', pattern: '(?<=^response-).+' },
  skip: '[data-no-copy],.thinking-container',
  streaming:
    '[data-sd-animate],[data-testid=canvas-working-indicator]:not([data-settled]),form button:has(g[id="name=player-stop"])',
  editor: ':is([data-testid=chat-input],.query-bar) .ProseMirror',
  anchor: '#model-select-trigger',
  model: '#model-select-trigger',
  scroller: '[data-testid=chat-transcript-scroller]',
} satisfies Partial<Layout>;

export default {
  locate({ pathname, searchParams }) {
    const match = /^(?:\/c(?:\/([\w-]+))?|\/project\/([\w-]+))?\/?$/.exec(pathname);
    return match
      ? { chatId: match[1] ?? searchParams.get('chat')?.match(/^[\w-]+$/)?.[0], project: match[2] }
      : undefined;
  },
  layouts: [
    {
      ...COMMON,
      name: 'transcript',
      user: '[data-testid=user-message]',
      assistant: '[data-testid=assistant-message]',
      // Both ends are mounted, with fewer rows between them than the list mounts at a time.
      whole:
        '[data-testid=chat-transcript-scroller]:has([data-plane-row="transcript:top-inset"]):has([data-plane-row="transcript:bottom-spacing"]):not(:has([data-plane-row="chat:earlier-turns"],[data-plane-row]:nth-child(13)))',
    },
    {
      ...COMMON,
      name: 'bubbles',
      user: '.message-bubble.rounded-br-lg,.items-end>.message-bubble',
      assistant: '.message-bubble:not(.rounded-br-lg,.items-end>*)',
    },
  ],
  insert: ['insert-text', 'by-line', 'paragraphs'],
} satisfies SitePage;
