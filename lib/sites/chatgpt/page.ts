import type { SitePage, SiteRequest } from '../page-contract';
import { bearer, send } from '../send';
import { locate } from './address';

interface Session {
  accessToken?: string;
  user?: { id?: string };
  account?: { id?: string; planType?: string; structure?: string };
}

/** Holds credentials, so it stays in this tab's memory. */
let session: Session = {};
/** Only the whole-tree read answers for these chats. Asking for pages again would spend the user's rate limit. */
const unpaged = new Set<string | undefined>();

async function signIn(signal: AbortSignal): Promise<void> {
  const response = await send({ path: '/api/auth/session' }, signal);
  // A challenge page is no sign-out, and the account is part of every chat's key.
  session = (await response.json().catch(() => undefined)) ?? session;
}

async function sendSigned(request: SiteRequest, signal: AbortSignal): Promise<Response> {
  const { accessToken, account } = session;
  if (!accessToken) return new Response(null, { status: 401 });
  return send(request, signal, {
    ...bearer(accessToken),
    ...(account?.structure === 'workspace' && account.id && { 'ChatGPT-Account-Id': account.id }),
  });
}

async function sendRenewing(request: SiteRequest, signal: AbortSignal): Promise<Response> {
  const used = session.accessToken;
  const response = await sendSigned(request, signal);
  // A stale token is answered with 404 as well as 401.
  if (![401, 403, 404].includes(response.status)) return response;
  await signIn(signal);
  return session.accessToken && session.accessToken !== used ? sendSigned(request, signal) : response;
}

export default {
  locate,
  layouts: [
    {
      name: 'shell',
      user: '[data-chatgpt-search-unit-key$=":user"]',
      assistant: '[data-chatgpt-search-unit-key$=":assistant"]',
      userBody: '[data-user-message-bubble] .whitespace-pre-wrap',
      assistantBody: '[data-markdown-text-style=assistant-message],[data-dil-message-id]',
      code: '[data-markdown-copy=code-block],[data-code-block]',
      id: {
        holder: '[data-chatgpt-search-message-ids]',
        attribute: 'data-chatgpt-search-message-ids',
        pattern: '[\\w-]+',
      },
      skip: '[data-markdown-copy=exclude],.turn-action-controls,[data-conversation-role]',
      // The stop button's label is translated; its square is not.
      streaming: '[data-talvt-turn-state=in_progress],[data-chatgpt-composer] button:has(path[d^="M4.5 5.75C"])',
      editor: '.ProseMirror[data-composer-markdown][contenteditable=true]',
      anchor: '[data-chatgpt-composer] [data-codex-intelligence-trigger]',
      model: '[data-codex-intelligence-trigger]',
      scroller: '[data-app-action-timeline-scroll]',
    },
    {
      name: 'classic',
      user: '[data-message-author-role=user]',
      assistant: '[data-message-author-role=assistant]',
      userBody: '.whitespace-pre-wrap',
      assistantBody: '.markdown',
      id: { holder: '[data-message-id]', attribute: 'data-message-id' },
      skip: '[data-testid=webpage-citation-pill]',
      streaming: '[data-testid=stop-button]',
      editor: '#prompt-textarea[contenteditable=true]',
      anchor: 'form :is([data-composer-transition-slot=trailing],[class*="grid-area:trailing"])',
      model: '[data-testid=model-switcher-dropdown-button]',
      scroller: '[data-scroll-root]',
    },
    {
      name: 'lite',
      user: 'li[data-message-role=user]',
      assistant: 'li[data-message-role=assistant]',
      userBody: '[data-user-message-copy]',
      assistantBody: '[data-assistant-markdown]',
      // Signed out there is no stored copy to page through: the list is the chat.
      whole: 'ol[data-conversation-transcript]',
      streaming:
        'li[data-message-role=assistant]:last-child:not([data-message-complete],:has([data-message-complete]))',
      editor: '#mobile-composer-prompt',
    },
  ],
  insert: ['value', 'literal-html', 'paragraphs', 'insert-text'],
  // The rows of the shell's sidebar are not links.
  sidebarEntry: (chatId) => `nav a[href$="/c/${chatId}"],[data-sidebar-chatgpt-conversation-key$=":${chatId}"]`,
  async account(signal) {
    if (!session.accessToken) await signIn(signal);
    return { id: session.account?.id ?? session.user?.id, plan: session.account?.planType };
  },
  async fetch(request, signal) {
    const [, paged, chatId] = /\/conversation(s?)\/([\w-]+)/.exec(request.path) ?? [];
    if (paged && unpaged.has(chatId)) return new Response(null, { status: 404 });
    const response = await sendRenewing(request, signal);
    if (chatId && !paged && response.ok) unpaged.add(chatId);
    return response;
  },
} satisfies SitePage;
