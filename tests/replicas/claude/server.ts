import { COMMON_FAULTS, hasCookie, type Replica } from '../kit/replica';
import { addresses, ORGANIZATION } from './addresses';
import { conversation } from './history';

const HISTORY = /^\/api\/organizations\/([^/]+)\/chat_conversations\/([^/]+)$/;
const forbidden = () => Response.json({ type: 'error', error: { type: 'permission_error' } }, { status: 403 });

function organizations(plan: string) {
  const capabilities = ['chat', ...(plan === 'pro' || plan === 'max' ? [`claude_${plan}`] : [])];
  return [
    { uuid: '11111111-2222-4333-8444-555555555555', name: 'API', capabilities: ['api'], raven_type: null },
    { uuid: ORGANIZATION, name: 'Personal', capabilities, raven_type: plan === 'team' ? 'team' : null },
  ];
}

/** Layouts: `merged`, `legacy`, and `earlier` (until mid-2026, with every message mounted). */
export default {
  ...addresses,
  name: 'Claude',
  hosts: ['claude.ai'],
  defaults: { layout: 'merged', model: 'claude-haiku-4-5', plan: 'pro' },
  models: { 'claude-opus-5-5': 'Opus 5.5', 'claude-sonnet-4-6': 'Sonnet 4.6', 'claude-haiku-4-5': 'Haiku 4.5' },
  cookies: () => ['sessionKey=replica-session; HttpOnly', `lastActiveOrg=${ORGANIZATION}`],
  isHistory: (url) => HISTORY.test(url.pathname),
  faults: { expired: forbidden },
  answer(request, { chats, options }) {
    const { pathname } = new URL(request.url);
    if (!pathname.startsWith('/api/')) return undefined;
    if (options.signedOut || !hasCookie(request, 'sessionKey')) return forbidden();
    const [, organization, chatId] = HISTORY.exec(pathname) ?? [];
    if (chatId) {
      const chat = organization === ORGANIZATION && chats.get(chatId);
      return chat ? Response.json(conversation(chat, options.layout === 'merged')) : COMMON_FAULTS['not-found']();
    }
    const all = organizations(options.plan);
    const usage = { utilization: 12, resets_at: new Date(Date.now() + 3_600_000).toISOString() };
    const endpoints: [RegExp, unknown][] = [
      [/^\/api\/organizations$/, all],
      [/\/app_start$/, { account: { memberships: all.map((organization) => ({ organization })) } }],
      [/^\/api\/account_profile$/, { conversation_preferences: '' }],
      [/\/usage$/, { five_hour: usage, seven_day: usage }],
      [/\/kb\/stats$/, { knowledge_size: 0, use_project_knowledge_search: false }],
      [/\/projects\/[^/]+$/, { uuid: pathname.split('/').at(-1), name: 'Project', prompt_template: '' }],
    ];
    const endpoint = endpoints.find(([pattern]) => pattern.test(pathname));
    return endpoint && Response.json(endpoint[1]);
  },
} satisfies Replica;
