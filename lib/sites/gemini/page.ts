import { visibleMatch } from '../../page/search';
import { waitFor } from '../../page/wait';
import { accountPrefix, inlineScripts, pageValue } from '../google';
import type { SitePage, SiteRequest } from '../page-contract';
import { send } from '../send';
import { locate } from './address';

const TEMPORARY = '[data-test-id=temp-chat-button]';

/** The page's text that holds the anti-forgery token. */
let source = '';

function sendSigned(request: SiteRequest, signal: AbortSignal): Promise<Response> {
  const value = (key: string): string => encodeURIComponent(pageValue(key, source) ?? '');
  const path = `${request.path}&bl=${value('cfb2h')}&f.sid=${value('FdrFJe')}`;
  return send({ ...request, path, body: `${request.body}&at=${value('SNlM0e')}` }, signal);
}

/** No mark of a temporary chat is confirmed. But an ordinary chat has an id by the time it has an answer. */
function isTemporary(): boolean {
  const on = ':is(.temp-chat-on,[aria-pressed=true])';
  if (document.querySelector(`.is-temporary-chat,${TEMPORARY}${on},${TEMPORARY} ${on}`)) return true;
  const unsaved = !locate(new URL(location.href))?.chatId && !location.pathname.includes('/notebook/');
  // Signed out, no chat has an id, and none is kept.
  return unsaved && Boolean(visibleMatch('model-response') && pageValue('SNlM0e'));
}

export default {
  locate,
  layouts: [
    {
      name: 'angular',
      user: 'user-query',
      assistant: 'model-response',
      userBody: '.query-text-line',
      userLines: true,
      assistantBody: 'message-content',
      code: 'code-block',
      id: { holder: '.conversation-container', attribute: 'id' },
      replyId: { holder: 'message-content[id*=-r_]', attribute: 'id', pattern: 'r_\\w+$' },
      skip: '.cdk-visually-hidden,model-thoughts,.thoughts-container,thinking-overlay,message-actions,source-footnote,sources-list,sources-carousel-inline,mat-icon',
      streaming: 'pending-request,.markdown[aria-busy=true],.send-button.stop',
      editor: 'rich-textarea .ql-editor[contenteditable=true]',
      anchor: 'input-container :is(.model-picker-container,bard-mode-switcher,.trailing-actions-wrapper>*)',
      model: '[data-test-id=bard-mode-menu-button],button.input-area-switch',
      scroller: 'infinite-scroller.chat-history',
    },
  ],
  insert: ['by-line', 'paragraphs'],
  async account() {
    return { id: pageValue('S06Grb') };
  },
  async fetch(request, signal) {
    source ||= inlineScripts();
    const response = await sendSigned(request, signal);
    if (![400, 401, 403].includes(response.status)) return response;
    const fresh = await (await send({ path: `${accountPrefix(location)}/app` }, signal)).text();
    const token = pageValue('SNlM0e', fresh);
    if (!token || token === pageValue('SNlM0e', source)) return response;
    source = fresh;
    return sendSigned(request, signal);
  },
  isTemporary,
  async startTemporary(signal) {
    const control = await waitFor(() => visibleMatch(TEMPORARY), 10_000, signal);
    if (!control || isTemporary()) return;
    (control.querySelector('button') ?? control).click();
    await waitFor(isTemporary, 3000, signal);
  },
} satisfies SitePage;
