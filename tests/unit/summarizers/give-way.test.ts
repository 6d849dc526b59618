import { expect, test, vi } from 'vitest';
import { carryOn, giveWay, yielding } from '../../../lib/summarizers/jobs/give-way';
import { openai } from '../../fakes/openai';
import { SUMMARY } from '../../fakes/server';
import { fakeModel, signal } from './support';

const SITE = 'http://localhost:8000';

test('a request gives way to the user’s own, and is sent again afterwards', async () => {
  const { fake, model } = await fakeModel('openai', openai);
  fake.play('hang');
  const answer = yielding(model, fake.address).complete(
    { system: 'Summarize.', user: 'A chat.', maxTokens: 500 },
    signal,
  );
  await vi.waitFor(() => expect(fake.generations).toHaveLength(1));
  giveWay(SITE, fake.origin.replace('127.0.0.1', 'localhost'));
  await vi.waitFor(() => expect(fake.generations[0].dropped).toBe(true));
  expect(fake.generations).toHaveLength(1);
  carryOn(SITE);
  expect((await answer).text).toBe(SUMMARY);
});
