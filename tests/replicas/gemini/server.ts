import { randomBytes } from 'node:crypto';
import { hasCookie, type Replica } from '../kit/replica';
import { addresses } from './addresses';
import { envelope, turnsOf } from './history';

const MODELS = { flash: '3.6 Flash', pro: '3.1 Pro' };
/** However many are asked for, so that a reader has to follow the cursor. */
const MOST_TURNS = 200;

const hexId = () => randomBytes(8).toString('hex');
const forgeryToken = (account = 0, session = 1) => `AKlEn5-replica-${account}:${session}`;
const isHistory = (url: URL) => url.pathname.endsWith('/batchexecute') && url.searchParams.get('rpcids') === 'hNvQHb';
const refused = () => new Response(`)]}'\n\n[["er",null,null,null,null,400]]`, { status: 400 });

export default {
  ...addresses,
  name: 'Gemini',
  hosts: ['gemini.google.com'],
  defaults: { layout: 'current', model: 'flash', trustedTypes: true, composerLimit: 30_000 },
  models: MODELS,
  newChatId: hexId,
  newMessageId: hexId,
  cookies: () => ['SID=replica-session; HttpOnly'],
  inlineScript({ options }, url) {
    const { account = 0 } = addresses.route(url);
    const values = { cfb2h: 'boq_assistant-bard-web-server_20261120.08_p0', FdrFJe: '-4417280913' };
    const own = { SNlM0e: forgeryToken(account, options.session), S06Grb: `10873345120998776${account}` };
    return `window.WIZ_global_data = ${JSON.stringify({ ...values, ...(options.signedOut ? { S06Grb: '' } : own) })};`;
  },
  isHistory,
  faults: { empty: () => envelope([null]), expired: refused },
  async answer(request, { chats, options }) {
    const url = new URL(request.url);
    if (!isHistory(url)) return undefined;
    const { account } = addresses.route(url);
    const form = new URLSearchParams(await request.text());
    const signedIn = !options.signedOut && hasCookie(request, 'SID');
    if (!signedIn || form.get('at') !== forgeryToken(account, options.session)) return refused();
    const call = JSON.parse(form.get('f.req'))[0][0];
    if (!Array.isArray(call)) return envelope(null);
    const [id, limit, cursor] = JSON.parse(call[1]);
    const chat = chats.get(id.slice(2));
    if (!chat || (chat.route.account ?? 0) !== (account ?? 0)) return envelope(null);
    return envelope(turnsOf(chat, Math.min(limit, MOST_TURNS), cursor, MODELS[chat.model] ?? chat.model));
  },
} satisfies Replica;
