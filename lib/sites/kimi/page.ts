import type { SitePage } from '../page-contract';
import { bearer, send } from '../send';

function storedToken(): string | null {
  return localStorage.getItem('access_token');
}

export default {
  locate({ pathname }) {
    const match = /^(?:\/chat\/([\da-z-]{20,}))?\/?$/.exec(pathname);
    return match ? { chatId: match[1] } : undefined;
  },
  layouts: [
    {
      name: 'segments',
      user: '.chat-content-item-user,.segment-user',
      assistant: '.chat-content-item-assistant,.segment-assistant',
      userBody: '.user-content',
      assistantBody: '.markdown-container>.markdown',
      skip: '.thinking-container,.toolcall-container',
      streaming: '.send-button-container.stop',
      editor: '.chat-input-editor[data-lexical-editor=true]',
      anchor: '.chat-editor-action .right-area',
      model: '.current-model .model-name .name',
      scroller: '.chat-detail-main',
    },
  ],
  // Pasting is known to work, but does nothing in Firefox.
  insert: ['paste', 'before-input', 'by-line'],
  async fetch(request, signal) {
    const attempt = (token: string | null): Promise<Response> =>
      send(request, signal, { ...bearer(token), 'connect-protocol-version': '1', 'x-msh-platform': 'web' });
    const used = storedToken();
    const response = await attempt(used);
    // The page renews the token by itself.
    return response.status === 401 && storedToken() !== used ? attempt(storedToken()) : response;
  },
} satisfies SitePage;
