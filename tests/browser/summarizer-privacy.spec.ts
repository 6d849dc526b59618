import { longTurns } from '../fakes/long-chat';
import { openai } from '../fakes/openai';
import { gateway } from '../fakes/openai-format';
import { KEY } from '../fakes/server';
import { expect, meter, reading, visit } from './fixtures';
import {
  card,
  chooseSummarizer,
  converse,
  fillForm,
  noteOf,
  openChat,
  openSection,
  press,
  storedIn,
  summarizeNow,
  test,
  useFakeModel,
  verdict,
  WRITTEN,
} from './summarizer';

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

test('a withdrawn host blocks the run, with the cure', async ({ extension, fakeApi, page, claude }) => {
  const { fake } = await useFakeModel(extension, fakeApi);
  await extension.revoke('https://api.openai.com/*');
  await openChat(page, claude.seed(longTurns(8000)));
  await expect(await summarizeNow(page)).toContainText('Allow it again in the settings.');
  expect(fake.generations).toEqual([]);
});

test('a temporary chat is sent only on a press, and leaves nothing on disk', async ({
  extension,
  fakeApi,
  page,
  chatgpt,
}) => {
  const { fake } = await useFakeModel(extension, fakeApi);
  await visit(page, chatgpt.url({ temporary: true }));
  await expect.poll(() => reading(page)).toMatchObject({ messages: 0 });
  await converse(
    page,
    chatgpt,
    longTurns(7000)
      .map(({ content }) => content)
      .join(' '),
  );
  await converse(page, chatgpt);
  expect(fake.generations).toEqual([]);
  await expect(await openSection(page)).toContainText('only when you press');
  await expect(await summarizeNow(page)).toHaveText('Done.');
  expect(await storedIn(extension, ['summaries', 'jobs'])).toBe('[]');
  expect(JSON.parse(await storedIn(extension, ['spend'])).map(({ chat }) => chat)).toEqual(['', '']);
  await extension.killWorker();
  expect((await noteOf(page)).text).toContain(WRITTEN);
});
