import { parseJson, textAt } from '../json';
import type { SitePage } from '../page-contract';
import { bearer } from '../send';
import { readStoredChat, STORED_CHAT } from './stored-chat';

/** Newer builds first. */
const SETTINGS_KEYS = ['LlamaUi.config', 'LlamaCppWebui.config'];

function settings(): string | undefined {
  return SETTINGS_KEYS.map((key) => localStorage.getItem(key)).find(Boolean) ?? undefined;
}

export default {
  locate({ hash }) {
    const match = /^(?:#\/?(?:chat\/([^/?]+))?\/?(?:\?.*)?)?$/.exec(hash);
    return match ? { chatId: match[1] } : undefined;
  },
  layouts: [
    {
      name: 'webui',
      user: '[aria-label="User message with actions"]',
      assistant: '[aria-label="Assistant message with actions"]',
      userBody: 'span.whitespace-pre-wrap',
      assistantBody: '.markdown-block',
      whole: 'main',
      streaming: 'main form button svg.lucide-square',
      // A message that is being edited gets a composer of its own.
      editor: 'main [data-slot="input-area"] textarea:not([role="group"] *)',
      anchor: 'main form:not([role="group"] *) button:is([type="submit"], :has(svg.lucide-square))',
      scroller: '[aria-label="Chat interface with file drop zone"]',
    },
  ],
  insert: ['value'],
  async fetch({ path }, signal) {
    if (path.startsWith(STORED_CHAT)) return readStoredChat(path.slice(STORED_CHAT.length));
    const headers = bearer(textAt(parseJson(settings()), 'apiKey')?.trim());
    // The app may be served under a prefix.
    return fetch(new URL(`.${path}`, location.href), { headers, signal });
  },
  recognize: () => Boolean(settings() && document.querySelector('[data-slot="input-area"]')),
} satisfies SitePage;
