import { anthropic } from '../fakes/anthropic';
import { gemini } from '../fakes/gemini';
import { longTurns } from '../fakes/long-chat';
import { ollama } from '../fakes/ollama';
import { openai } from '../fakes/openai';
import { openrouter } from '../fakes/openrouter';
import { KEY } from '../fakes/server';
import { expect } from './fixtures';
import { card, chooseSummarizer, fillForm, openChat, press, storedIn, summarizeNow, test, verdict } from './summarizer';

const granted = async (extension) =>
  (await extension.worker()).evaluate(async () => (await chrome.permissions.getAll()).origins);

test('each hosted API is set up from a pasted key and its own model list', async ({ extension, fakeApi, replicas }) => {
  for (const [provider, dialect] of Object.entries({ openai, anthropic, gemini, openrouter })) {
    const fake = await fakeApi(dialect);
    const before = await granted(extension);
    const options = await fillForm(extension, provider, { key: `  ${KEY} ` });
    await expect(card(options)).toContainText(`Chats will be sent to ${dialect.host}.`);
    expect(fake.requests).toEqual([]);
    await press(options, 'Connect');
    await expect(card(options).getByRole('combobox', { name: 'Model' })).toHaveValue(dialect.model);
    await press(options, 'Test and use');
    await expect(verdict(options)).toHaveText(`It works. ${dialect.model} now writes your summaries.`);
    expect([fake.generations.length, fake.rejected]).toEqual([1, []]);
    expect((await granted(extension)).filter((origin) => !before.includes(origin))).toEqual([
      `https://${dialect.host}/*`,
    ]);
  }
  expect(replicas.log.filter(({ url }) => url.href.includes(KEY))).toEqual([]);
});

test('each failure names its cause and cure, and leaves the on-device summarizer in use', async ({
  extension,
  fakeApi,
}) => {
  const hosted = await fakeApi(openai);
  const options = await fillForm(extension, 'openai', { key: 'sk-mistyped' });
  const says = async (words) => {
    await press(options, 'Test and use');
    await expect(verdict(options)).toContainText(words);
  };
  await says('OpenAI did not accept the key. Copy it again');
  await card(options).getByLabel('API key').fill(KEY);
  hosted.play('no-credit');
  await says('out of credit');

  const local = await fakeApi(ollama);
  await extension.allowPrompt('http://127.0.0.1/*');
  await card(options).getByLabel('Provider').selectOption('ollama');
  await card(options).getByLabel('Address').fill('my server');
  await says('not a server’s address');
  await card(options).getByLabel('Address').fill(local.origin);
  await says('Set OLLAMA_ORIGINS to chrome-extension://*');
  await local.close();
  await says('Ollama is not running at that address');
  await expect(card(options)).toContainText('In use: the on-device summarizer');
  expect(await storedIn(extension, ['secrets'])).toBe('[]');
});

test('Ollama takes a key, for a proxy in front of it', async ({ extension, fakeApi }) => {
  const fake = await fakeApi(ollama);
  const options = await fillForm(extension, 'ollama', { address: fake.origin });
  await card(options).getByLabel('API key').fill(KEY);
  await press(options, 'Connect');
  await expect(verdict(options)).toContainText('Connected');
  expect(fake.requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}`);
});

test('the instructions can be edited and reset', async ({ extension, fakeApi, page, claude }) => {
  const fake = await fakeApi(openai);
  const options = await chooseSummarizer(extension, 'openai');
  await card(options).getByText('Instructions for the model').click();
  await card(options).getByRole('textbox', { name: 'Instructions' }).fill('List every date.');
  await press(options, 'Save instructions');
  await expect.poll(() => storedIn(extension, ['secrets'])).toContain('List every date.');
  await openChat(page, claude.seed(longTurns(8000)));
  await expect(await summarizeNow(page)).toHaveText('Done.');
  expect(fake.generations[1].system).toMatch(/^List every date\.\n/);

  await press(options, 'Reset to default');
  await expect(card(options).getByRole('textbox', { name: 'Instructions' })).toHaveValue(/^Summarize a chat/);
  await summarizeNow(page);
  await expect.poll(() => fake.generations[2]?.system).toMatch(/^Summarize a chat/);
  expect(fake.generations[2].user).toContain('ITEM-0.');
});
