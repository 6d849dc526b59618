import { anthropic } from '../fakes/anthropic';
import { gemini } from '../fakes/gemini';
import { longTurns } from '../fakes/long-chat';
import { ollama } from '../fakes/ollama';
import { openai } from '../fakes/openai';
import { gateway } from '../fakes/openai-format';
import { openrouter } from '../fakes/openrouter';
import { KEY } from '../fakes/server';
import { expect, meter } from './fixtures';
import {
  card,
  chooseSummarizer,
  fillForm,
  openChat,
  openSection,
  press,
  storedIn,
  summarizeNow,
  test,
  verdict,
} from './summarizer';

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

test('a saved key goes to no other address, and can be removed', async ({ extension, fakeApi }) => {
  const [first, second] = [await fakeApi(gateway), await fakeApi(gateway)];
  const options = await fillForm(extension, 'custom', { address: first.origin });
  await card(options).getByLabel('API key').fill(KEY);
  await press(options, 'Test and use');
  await expect(card(options).getByLabel('Monthly cap, in tokens')).toHaveValue('1,000,000');
  await expect(card(options)).toContainText('price unknown');
  expect(first.requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}`);
  await card(options).getByLabel('Address').fill(second.origin);
  await press(options, 'Connect');
  await expect(verdict(options)).toContainText('Connected');
  expect(second.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  await press(options, 'Remove key');
  await expect(card(options)).toContainText('In use: the on-device summarizer');
  expect(await storedIn(extension, ['secrets'])).not.toContain(KEY);
});

test('the key reaches no content script, storage area or log, and a page’s fake clicks start nothing', async ({
  extension,
  context,
  fakeApi,
  page,
  claude,
}) => {
  const logged = [];
  context.on('console', (message) => logged.push(message.text()));
  const fake = await fakeApi(openai);
  await chooseSummarizer(extension, 'openai');
  await openChat(page, claude.seed(longTurns(8000)));
  await openSection(page);
  await meter(page).evaluate((host) => {
    const button = [...host.shadowRoot.querySelectorAll('button')].find((one) => one.textContent === 'Summarize now');
    button.click();
    for (const type of ['pointerdown', 'mouseup', 'click'])
      button.dispatchEvent(new MouseEvent(type, { bubbles: true }));
  });

  const worker = await extension.worker();
  const seen = await worker.evaluate(async () => {
    const [tab] = await chrome.tabs.query({ url: 'https://claude.ai/*' });
    const view = (await chrome.tabs.sendMessage(tab.id, { service: 'page', method: 'view' })).value;
    const func = async (view) => ({
      setup: await chrome.runtime.sendMessage({ service: 'summarizer-setup', method: 'view' }),
      status: await chrome.runtime.sendMessage({ service: 'summary', method: 'status', input: view }),
      areas: [await chrome.storage.local.get(), await chrome.storage.sync.get()],
      databases: (await indexedDB.databases()).map(({ name }) => name),
    });
    const [{ result }] = await chrome.scripting.executeScript({ target: { tabId: tab.id }, func, args: [view] });
    return { ...result, session: await chrome.storage.session.get() };
  });
  expect(seen.setup).toEqual({ error: 'Not allowed' });
  expect(seen.status.value).toMatchObject({ summarizer: 'openai' });
  expect(seen.status.value).not.toHaveProperty('progress');
  expect(seen.databases).not.toContain('respool');
  expect(fake.generations).toHaveLength(1);

  fake.play({ reply: { status: 400, body: { error: { message: `Bad header ${KEY}` } } } });
  await expect(await summarizeNow(page)).toContainText('OpenAI rejected the request');
  const shown = await meter(page).evaluate((host) => host.shadowRoot.innerHTML);
  expect(JSON.stringify([seen, shown, logged, await storedIn(extension, ['jobs', 'spend'])])).not.toContain(KEY);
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

test('an organisation’s ban on remote summarizers stops one that was set up before it', async ({
  extension,
  fakeApi,
  page,
  claude,
}) => {
  const fake = await fakeApi(openai);
  const options = await chooseSummarizer(extension, 'openai');
  await (await extension.worker()).evaluate(() => {
    Object.defineProperty(browser.storage.managed, 'get', { value: async () => ({ forbidRemoteSummarizers: true }) });
  });
  await options.reload();
  await expect(card(options)).toContainText('Your organisation allows only summarizers on this computer.');
  await expect(card(options).getByRole('option')).toHaveText(['On-device', 'Ollama', /^OpenAI-format/]);
  await openChat(page, claude.seed(longTurns(8000)));
  await expect(await summarizeNow(page)).toHaveText('Done.');
  expect(fake.generations).toHaveLength(1);
});

function installLanguageModel() {
  globalThis.prompts = [];
  const size = (text) => Math.ceil(text.length / 4);
  globalThis.LanguageModel = {
    availability: async () => 'available',
    create: async () =>
      Object.assign(new EventTarget(), {
        contextWindow: 9216,
        measureContextUsage: async (text) => size(text),
        prompt: async (text) => {
          if (size(text) > 9216) throw new DOMException('Too large', 'QuotaExceededError');
          return `Summary ${globalThis.prompts.push(text)}.`;
        },
        destroy() {},
      }),
  };
}

test('the browser’s model is offered where there is one, and reads a long chat in chunks', async ({
  extension,
  page,
  claude,
}) => {
  const options = await extension.open('options.html');
  await expect(card(options).getByRole('option')).toHaveCount(7);
  const worker = await extension.worker();
  await worker.evaluate(installLanguageModel);
  await options.addInitScript(installLanguageModel);
  await options.reload();
  await card(options).getByLabel('Provider').selectOption('built-in');
  await press(options, 'Test and use');
  await expect(verdict(options)).toContainText('It works');
  await openChat(page, claude.seed(longTurns(20_000)));
  await expect(await summarizeNow(page)).toHaveText('Done.');
  const prompts = await worker.evaluate(() => globalThis.prompts);
  expect(prompts.length).toBeGreaterThan(4);
  expect(prompts.at(-1)).toContain('Merge them');
});
