import { accountPrefix } from '../google';
import type { SitePage } from '../page-contract';

export default {
  locate(url) {
    const id = /^(?:\/app)?\/prompts\/([\w-]+)\/?$/.exec(url.pathname.slice(accountPrefix(url).length))?.[1];
    return id ? { chatId: id === 'new_chat' ? undefined : id } : undefined;
  },
  layouts: [
    {
      name: 'angular',
      // A turn off screen keeps its element but loses its chunks, and thinking can be a turn of its own.
      user: '[data-turn-role=User]:has(ms-text-chunk,ms-image-chunk,ms-file-chunk)',
      assistant: '[data-turn-role=Model]:has(ms-text-chunk:not(ms-thought-chunk *))',
      userBody: 'ms-text-chunk',
      assistantBody: 'ms-text-chunk',
      code: 'ms-code-block',
      skip: 'ms-thought-chunk,.author-label,.actions-container,.token-count',
      streaming: 'ms-stop-button',
      editor: 'ms-prompt-box textarea',
      anchor: 'ms-run-button,ms-stop-button',
      model: '[data-test-id=model-name]',
      tokenCount: 'ms-token-count .v3-token-count-value:not(.loading)',
    },
  ],
  insert: ['value'],
} satisfies SitePage;
