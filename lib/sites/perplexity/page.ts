import type { Layout, SitePage } from '../page-contract';

const COMMON = {
  skip: '[data-pplx-citation-url],.citation-nbsp',
  editor: '#ask-input[data-lexical-editor=true]',
  scroller: '.scrollable-container',
} satisfies Partial<Layout>;

export default {
  locate({ pathname }) {
    const match = /^(?:\/(?:session|search)\/([^/]+)|\/projects\/([^/]+))?\/?$/.exec(pathname);
    return match ? { chatId: match[1], project: match[2] } : undefined;
  },
  layouts: [
    {
      ...COMMON,
      name: 'bubbles',
      user: '[data-message-bubble=right]',
      // Questions are drawn by the same renderer.
      assistant: ':is([data-workflow-final-text] *,.prose)[data-renderer=lm]:not([data-message-bubble] *)',
    },
    {
      ...COMMON,
      name: 'queries',
      user: '[class~="group/query"] span.select-text',
      assistant: '[id^=markdown-content-] .prose',
    },
  ],
  // The site has been seen to ignore `beforeinput`, which shows at once, and to turn a paste into a card.
  insert: ['before-input', 'by-line', 'paste'],
} satisfies SitePage;
