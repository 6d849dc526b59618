import type { SitePage } from '../page-contract';

/** The chat on the welcome page. It never has an id, so nothing of it is stored. */
export default {
  locate: () => ({}),
  layouts: [
    {
      name: 'practice',
      user: '[data-speaker="user"]',
      assistant: '[data-speaker="assistant"]',
      streaming: '.practice [aria-busy="true"]',
      editor: '#practice-composer',
      anchor: '#practice-model',
      model: '#practice-model',
      whole: '.practice',
    },
  ],
  insert: ['value'],
} satisfies SitePage;
