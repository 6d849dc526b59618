import { expect, test, vi } from 'vitest';

const BAN = { forbidRemoteSummarizers: true };

/** A worker that has just started, in a browser that has not given its policy yet. */
async function starting({ stored = {}, installType = 'normal' }) {
  const { promise: given, resolve: give } = Promise.withResolvers();
  const browser = {
    management: { getSelf: async () => ({ installType }) },
    storage: {
      managed: { get: () => given, onChanged: { addListener() {} } },
      local: { get: async () => ({ ...stored }), set: async (values) => Object.assign(stored, values) },
    },
  };
  vi.resetModules();
  vi.doMock('wxt/browser', () => ({ browser }));
  return { ...(await import('../../../lib/store/policy')), give };
}

test('nothing waits for a late policy, which applies once it comes and from the next start on', async () => {
  const stored = {};
  const first = await starting({ stored });
  const changed = vi.fn();
  first.watchPolicy(changed);
  expect((await first.readPolicy()).forbidRemoteSummarizers).toBeFalsy();
  first.give(BAN);
  await vi.waitFor(() => expect(stored).toEqual({ lastPolicy: BAN }));
  expect(changed).toHaveBeenCalledOnce();
  expect(await first.readPolicy()).toMatchObject(BAN);

  const second = await starting({ stored });
  expect(await second.readPolicy()).toMatchObject(BAN);
});

test('a copy that an administrator installed waits for its first policy', async () => {
  const { readPolicy, give } = await starting({ installType: 'admin' });
  setTimeout(give, 250, BAN);
  expect(await readPolicy()).toMatchObject(BAN);
});
