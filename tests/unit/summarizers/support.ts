import { onTestFinished } from 'vitest';
import { openModel } from '../../../lib/summarizers/clients';
import { KEY, startFake } from '../../fakes/server';

export const { signal } = new AbortController();

/** A fake API for this test, and its model as our client opens it. `options` go to the fake. */
export async function fakeModel(
  provider,
  dialect,
  { id = dialect.model, key = KEY, price, typedWindow, ...options } = {},
) {
  const fake = await startFake(dialect, options);
  onTestFinished(fake.close);
  const connection = { provider, address: fake.address, key, window: typedWindow };
  return { fake, connection, model: await openModel(connection, { id, price }, signal) };
}
