import { SERVER_SUMMARY } from '../replicas/self-hosted/llama-server';
import { expect } from './fixtures';
import { chatOf, filler, test } from './in-place';
import { hint, RULE, say, summarized } from './llama-page';

test('a summary on the chat’s own server gives way to a send, and then takes its place', async ({
  page,
  llama,
  open,
}) => {
  await open(chatOf(22), { ownServer: true });
  const release = llama.hold('summary');
  await say(page, filler(99, 30));
  await expect(hint(page)).toContainText('are being summarized');
  await expect.poll(() => llama.summaries.length).toBe(1);
  await say(page, 'Meanwhile.');
  await expect.poll(() => llama.summaries[0].signal.aborted).toBe(true);
  release();
  await summarized(page);
  await say(page, 'Go on.');
  expect(llama.sends.at(-1).messages[0].content).toContain(SERVER_SUMMARY);
});

test('when the model’s summary fails, one from this device takes its place', async ({ page, llama, open }) => {
  await open(chatOf(22), { ownServer: true });
  llama.summary = '';
  await say(page, filler(99, 30));
  await summarized(page);
  await expect(hint(page)).toContainText('The model’s summary failed');
  await say(page, 'Go on.');
  expect(llama.sends.at(-1).messages[0].content).toContain(RULE);
});
