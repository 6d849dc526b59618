import { afterEach, expect, test, vi } from 'vitest';

const { signal } = new AbortController();

/** A fresh page module, whose requests `answer` serves. */
async function openPage(id, answer, document = {}) {
  const requests = [];
  vi.resetModules();
  vi.stubGlobal('location', new URL('https://chat.test/u/1/app'));
  vi.stubGlobal('document', document);
  vi.stubGlobal('fetch', async (address, init) => {
    const path = address.replace(location.origin, '');
    requests.push(path.split('?')[0]);
    return answer(path, init);
  });
  return { site: (await import(`../../../lib/sites/${id}/page.ts`)).default, requests };
}

const status = (code) => new Response(null, { status: code });

afterEach(() => vi.unstubAllGlobals());

test("ChatGPT's token is fetched once, and once more when it has expired", async () => {
  let token = 'first';
  const { site, requests } = await openPage('chatgpt', (path, { headers }) =>
    path.endsWith('session')
      ? Response.json({ accessToken: token, account: { id: 'a1', planType: 'plus' } })
      : status(headers.Authorization === `Bearer ${token}` ? 200 : 404),
  );
  expect(await site.account(signal)).toEqual({ id: 'a1', plan: 'plus' });
  await site.fetch({ path: '/chat' }, signal);
  token = 'second';
  expect((await site.fetch({ path: '/chat' }, signal)).status).toBe(200);
  expect(requests).toEqual(['/api/auth/session', '/chat', '/chat', '/api/auth/session', '/chat']);
});

test("ChatGPT's history is not asked again with the same token, nor at all without one", async () => {
  const known = await openPage('chatgpt', (path) =>
    path.endsWith('session') ? Response.json({ accessToken: 't' }) : status(404),
  );
  await known.site.account(signal);
  await known.site.fetch({ path: '/chat' }, signal);
  expect(known.requests.filter((path) => path === '/chat')).toHaveLength(1);
  const challenged = await openPage('chatgpt', () => new Response('<html>'));
  expect((await challenged.site.fetch({ path: '/chat' }, signal)).status).toBe(401);
  expect(challenged.requests).not.toContain('/chat');
});

test("a challenge page does not change ChatGPT's account", async () => {
  let challenged = false;
  const { site } = await openPage('chatgpt', () =>
    challenged ? new Response('<html>', { status: 403 }) : Response.json({ accessToken: 't', account: { id: 'a1' } }),
  );
  await site.account(signal);
  challenged = true;
  await site.fetch({ path: '/chat' }, signal);
  expect((await site.account(signal)).id).toBe('a1');
});

test('a ChatGPT chat that has no pages is not asked for them twice', async () => {
  const answer = (path) =>
    path.endsWith('session') ? Response.json({ accessToken: 't' }) : status(path.includes('conversations') ? 404 : 200);
  const { site, requests } = await openPage('chatgpt', answer);
  const statuses = [];
  for (const path of [
    '/conversations/a',
    '/conversation/a',
    '/conversations/b',
    '/conversation/b',
    '/conversations/a',
  ]) {
    statuses.push((await site.fetch({ path }, signal)).status);
  }
  expect(statuses).toEqual([404, 200, 404, 200, 404]);
  expect(requests.filter((path) => path.includes('conversations'))).toEqual(['/conversations/a', '/conversations/b']);
});

test.each([
  ['', 'chat', 'max'],
  ['a=1; lastActiveOrg=work', 'work', 'team'],
])("Claude's organization with the cookie %j", async (cookie, id, plan) => {
  const organizations = [
    { uuid: 'api', capabilities: ['api'] },
    { uuid: 'chat', capabilities: ['chat', 'claude_max'] },
    { uuid: 'work', capabilities: ['chat'], raven_type: 'team' },
  ];
  const { site, requests } = await openPage('claude', () => Response.json(organizations), { cookie });
  expect(await site.account(signal)).toEqual({ id, plan });
  await site.fetch({ path: '/api/organizations/:active/chats' }, signal);
  expect(requests).toEqual(['/api/organizations', `/api/organizations/${id}/chats`]);
});

test("Gemini's account is its id, not its position, and an expired token is renewed from the same account", async () => {
  const scripts = [{ text: String.raw`x = "{\"S06Grb\":\"1077\",\"SNlM0e\":\"old:1\"}"` }];
  const answer = (path, { body }) =>
    path === '/u/1/app' ? new Response('{"SNlM0e":"new:2"}') : status(body.endsWith('at=new%3A2') ? 200 : 400);
  const { site, requests } = await openPage('gemini', answer, { scripts });
  expect(await site.account(signal)).toEqual({ id: '1077' });
  for (const _ of [1, 2]) expect((await site.fetch({ path: '/rpc?a', body: 'f' }, signal)).status).toBe(200);
  expect(requests).toEqual(['/rpc', '/u/1/app', '/rpc', '/rpc']);
});
