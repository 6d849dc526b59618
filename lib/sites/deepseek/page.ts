import type { SitePage } from '../page-contract';
import { bearer, send } from '../send';

const REPLY = ':has(.ds-markdown,.ds-think-content)';

function storedToken(): string | undefined {
  try {
    return JSON.parse(localStorage.getItem('userToken') ?? '').value;
  } catch {
    return undefined;
  }
}

export default {
  locate({ pathname }) {
    const match = /^(?:\/a\/chat(?:\/s\/([\w-]+))?)?\/?$/.exec(pathname);
    return match ? { chatId: match[1] } : undefined;
  },
  layouts: [
    {
      name: 'virtual list',
      user: `.ds-message:not(${REPLY})`,
      assistant: `.ds-message${REPLY}`,
      assistantBody: '.ds-markdown',
      code: '.md-code-block',
      skip: '.ds-think-content',
      streaming: '[role=button] :is(path[d^="M2 4.88"],.ds-loading)',
      editor: 'textarea.ds-scroll-area',
      anchor: 'div:has(>.ds-toggle-button)+div',
      scroller: '.ds-virtual-list',
    },
  ],
  insert: ['value', 'insert-text'],
  fetch: (request, signal) => send(request, signal, { ...bearer(storedToken()), 'x-client-platform': 'web' }),
} satisfies SitePage;
