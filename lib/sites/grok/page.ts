import { visibleMatch } from '../../page/search';
import type { Layout, Place, SitePage } from '../page-contract';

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

const REPLY = '[data-testid=assistant-message]';

function locate({ pathname, searchParams }: URL): Place | undefined {
  const match = /^(?:\/c(?:\/([\w-]+))?|\/project\/([\w-]+))?\/?$/.exec(pathname);
  return match
    ? { chatId: match[1] ?? searchParams.get('chat')?.match(/^[\w-]+$/)?.[0], project: match[2] }
    : undefined;
}

export default {
  locate,
  layouts: [
    {
      ...COMMON,
      name: 'transcript',
      user: '[data-testid=user-message]',
      assistant: REPLY,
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
  // No mark of a private chat is known, but only such a chat has an answer and no id.
  isTemporary: () => !locate(new URL(location.href))?.chatId && Boolean(visibleMatch(REPLY)),
} satisfies SitePage;
