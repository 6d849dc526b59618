import type { Layout, SitePage } from '../page-contract';
import { send } from '../send';
import { locate, ORGANIZATION } from './address';

interface Organization {
  uuid?: string;
  capabilities?: string[];
  raven_type?: string | null;
}

let organizations: Organization[] | undefined;

function lastActive(): string | undefined {
  return /(?:^|; )lastActiveOrg=([\w-]+)/.exec(document.cookie)?.[1];
}

async function activeOrganization(signal: AbortSignal): Promise<Organization> {
  if (!organizations) {
    const response = await send({ path: '/api/organizations' }, signal);
    const body: unknown = await response.json().catch(() => undefined);
    if (Array.isArray(body)) organizations = body;
  }
  const uuid = lastActive();
  // The first may be for the API alone.
  return organizations?.find((each) => (uuid ? each.uuid === uuid : each.capabilities?.includes('chat'))) ?? { uuid };
}

/** The legacy app keeps an incognito chat's id out of the address. Before the first message it may be an earlier chat's. */
function incognitoId(): string | undefined {
  const stored = globalThis.document?.querySelector('[data-testid=user-message]')
    ? sessionStorage.getItem('incognito_temporary_conversation_uuid')
    : null;
  return stored?.match(/"uuid":"([\w-]+)"/)?.[1];
}

const PICKER = '[data-testid=model-selector-dropdown]';

const COMMON = {
  code: '[role=group]:has(pre.code-block__code),div:has(>div:first-child+pre.code-block__code:last-child)',
  skip: '[data-find-omitted],[data-cds=TurnStatus],[data-cds=MessageActions],.artifact-block-cell',
  streaming: '[data-perf-row-streaming=true],[data-is-streaming=true],[data-testid=chat-input-stop]',
  editor: '[data-testid=chat-input][contenteditable=true]',
  anchor: PICKER,
  model: PICKER,
} satisfies Partial<Layout>;

export default {
  locate(url) {
    const place = locate(url);
    return place?.temporary && !place.chatId ? { ...place, chatId: incognitoId() } : place;
  },
  layouts: [
    {
      ...COMMON,
      name: 'transcript',
      user: '[data-perf-row=human]',
      assistant: '[data-perf-row=assistant]',
      userBody: '[data-testid=user-message]',
      assistantBody: '[data-cds=Prose],[data-perf-reply-text],.standard-markdown',
      position: 'data-index',
      // The first reply to any question is keyed after that question, not by its own id.
      id: { holder: '[data-turn-key]', attribute: 'data-turn-key', pattern: '^(?!.*-hub-reply$).+' },
    },
    {
      ...COMMON,
      name: 'earlier',
      user: '[data-testid=user-message],.font-user-message',
      assistant: '[data-testid=assistant-message],.font-claude-response,.font-claude-message',
      assistantBody: '.standard-markdown,.progressive-markdown',
    },
  ],
  // Typing is exact in Chrome, and line by line in Firefox. A long paste would become an attachment.
  insert: ['insert-text', 'by-line', 'paragraphs'],
  sidebarEntry: (chatId) => `:is(nav,[data-testid=sidebar]) a[href$="/chat/${chatId}"]`,
  async account(signal) {
    const { uuid, capabilities, raven_type } = await activeOrganization(signal);
    const paid = raven_type ? 'team' : ['max', 'pro'].find((plan) => capabilities?.includes(`claude_${plan}`));
    return { id: uuid, plan: paid ?? (capabilities && 'free') };
  },
  async fetch(request, signal) {
    const uuid = lastActive() ?? (await activeOrganization(signal)).uuid;
    if (!uuid) return new Response(null, { status: 401 });
    return send({ ...request, path: request.path.replace(ORGANIZATION, `/api/organizations/${uuid}`) }, signal);
  },
} satisfies SitePage;
