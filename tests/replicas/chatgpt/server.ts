import { COMMON_FAULTS, hasCookie, type Replica } from '../kit/replica';
import type { Site } from '../kit/site';
import { addresses } from './addresses';
import { pageOf, wholeTree } from './history';

const ACCOUNT = '3c9a7e10-52d4-4b6f-8a21-9f0e4d7c6b15';
const HISTORY = /^\/backend-api\/(conversations?)\/([^/]+)(\/messages)?$/;
const MODELS = [
  { slug: 'gpt-6', title: 'GPT-6', max_tokens: 52_815, reasoning_type: 'none' },
  { slug: 'gpt-6-thinking', title: 'GPT-6 Thinking', max_tokens: 262_144, reasoning_type: 'reasoning' },
];
/** The real site has answered 500 to a page of this many turns. */
const TOO_MANY_TURNS = 100;

const expired = () => Response.json({ detail: { code: 'token_expired' } }, { status: 401 });
const inaccessible = () => Response.json({ detail: { code: 'conversation_inaccessible' } }, { status: 404 });

function history(url: URL, { chats, options }: Site): Response {
  const [, endpoint, chatId] = HISTORY.exec(url.pathname);
  const chat = chats.get(chatId);
  if (!chat) return inaccessible();
  if (endpoint === 'conversation') return Response.json(wholeTree(chat));
  const turns = Number(url.searchParams.get('num_turns') ?? 10);
  if (turns >= TOO_MANY_TURNS) return COMMON_FAULTS['server-error']();
  const page = !options.unpaged && pageOf(chat, turns, url.searchParams.get('before'));
  return page ? Response.json(page) : COMMON_FAULTS['not-found']();
}

/** Layouts: `shell`, `classic` (until 2026-09), and `lite`, which a signed-out visitor gets and which stores nothing. */
export default {
  ...addresses,
  name: 'ChatGPT',
  hosts: ['chatgpt.com'],
  defaults: { layout: 'shell', model: 'gpt-6', plan: 'plus' },
  models: Object.fromEntries(MODELS.map(({ slug, title }) => [slug, title])),
  cookies: () => ['session-token=replica-session; HttpOnly'],
  isHistory: (url) => HISTORY.test(url.pathname),
  faults: {
    expired,
    'rate-limit': () =>
      Response.json(
        { detail: 'Too many requests' },
        { status: 429, headers: { 'retry-after': '12', 'x-oai-history-detail-rate-limited': '1' } },
      ),
  },
  answer(request, site) {
    const url = new URL(request.url);
    const { signedOut, layout, plan, model, session = 1 } = site.options;
    const signedIn = !signedOut && layout !== 'lite' && hasCookie(request, 'session-token');
    const accessToken = `replica-access-token-${session}`;
    if (url.pathname === '/api/auth/session') {
      const account = { id: ACCOUNT, planType: plan, structure: 'personal' };
      const expires = new Date(Date.now() + 86_400_000).toISOString();
      return Response.json(signedIn ? { accessToken, expires, user: { id: 'user-replica' }, account } : {});
    }
    if (!url.pathname.startsWith('/backend-api/')) return undefined;
    const bearer = request.headers.get('authorization');
    if (!bearer || !signedIn) return inaccessible();
    if (bearer !== `Bearer ${accessToken}`) return expired();
    if (HISTORY.test(url.pathname)) return history(url, site);
    const endpoints: [RegExp, unknown][] = [
      [/\/models$/, { models: MODELS, default_model_slug: model }],
      [/\/accounts\/check\//, { accounts: { [ACCOUNT]: { account: { account_id: ACCOUNT, plan_type: plan } } } }],
      [/\/gizmos\/[^/]+$/, { gizmo: { id: url.pathname.split('/').at(-1), instructions: '' }, files: [] }],
    ];
    const endpoint = endpoints.find(([pattern]) => pattern.test(url.pathname));
    return endpoint && Response.json(endpoint[1]);
  },
} satisfies Replica;
