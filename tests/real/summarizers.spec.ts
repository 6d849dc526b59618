import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { SANDBOX_FLAGS } from '../../scripts/find-browser';
import { testChromium } from '../../scripts/test-browsers';
import { draft, expect, handOff, reading } from '../browser/fixtures';
import { BUILD, launch } from '../browser/launch';
import { WINDOW } from '../browser/llama-page';
import {
  chooseSummarizer,
  fillForm,
  openChat,
  press,
  section,
  storedIn,
  summarizeNow,
  test,
  verdict,
} from '../browser/summarizer';
import { longTurns } from '../fakes/long-chat';
import { openai } from '../fakes/openai';
import { llamaServer } from '../fakes/openai-format';
import { scratchFolder } from './programs';
import { recordTraffic } from './recorder';
import { startLlamaServer, startOllama } from './servers';
import { TINY_REPLY } from './tiny-model';

for (const [name, provider, start] of [
  ['llama-server', 'custom', startLlamaServer],
  ['Ollama', 'ollama', startOllama],
] as const) {
  test(`a 100K-token chat passes whole through a 4,096-token window on ${name}`, async ({
    extension,
    page,
    claude,
  }) => {
    const server = await start();
    const traffic = await recordTraffic(server.origin);
    try {
      const options = await fillForm(extension, provider, { address: traffic.origin });
      if (provider === 'ollama') await options.getByLabel('Window, in tokens').fill('4,096');
      await press(options, 'Test and use');
      await expect(options.getByText('In use:')).toContainText('with a window of 4.1K tokens');
      traffic.exchanges.length = 0;

      const turns = longTurns(103_000);
      await openChat(page, claude.seed(turns));
      await expect(await summarizeNow(page)).toHaveText('Done.', { timeout: 480_000 });
      const covered = Number(/Latest summary(\d+)/.exec(await section(page).textContent())[1]);
      expect(covered).toBeGreaterThanOrEqual(longTurns(100_000).length);

      const calls = traffic.exchanges.filter(({ path }) => path.includes('/chat'));
      const counts = calls.map(({ answer }) => Number(/"prompt_(?:tokens|eval_count)":(\d+)/.exec(answer)?.[1]));
      const prompts = calls.map(({ body }) =>
        JSON.parse(body)
          .messages.map(({ content }) => content)
          .join(''),
      );
      expect(calls.filter(({ status }) => status !== 200)).toEqual([]);
      // A quarter of the window is the reply's.
      expect(Math.max(...counts)).toBeLessThanOrEqual(WINDOW * 0.75);
      expect(server.log()).not.toMatch(/truncating|truncated = 1|exceeds the available/);
      const read = [...prompts.join('').matchAll(/<chat-turn from="\w+">\n(.*?)\n<\/chat-turn>/gs)].map(
        ([, text]) => text,
      );
      expect(read.join('')).toBe(
        turns
          .slice(0, covered)
          .map(({ content }) => content)
          .join(''),
      );
      expect(prompts.at(-1)).toContain('Merge them');
      console.log(
        `${name}: ${covered} messages, ${calls.length} requests, largest prompt ${Math.max(...counts)} tokens`,
      );

      await page.keyboard.press('Escape');
      const fresh = await handOff(page);
      await expect.poll(() => draft(fresh)).toContain(TINY_REPLY);
    } finally {
      await traffic.stop();
      await server.stop();
    }
  });
}

test('Ollama as installed refuses the extension, and the cure is named', async ({ extension }) => {
  const server = await startOllama({ allowExtensions: false });
  const options = await fillForm(extension, 'ollama', { address: server.origin });
  try {
    await press(options, 'Test and use');
    await expect(verdict(options)).toContainText('Set OLLAMA_ORIGINS');
  } finally {
    await server.stop();
  }
  await press(options, 'Test and use');
  await expect(verdict(options)).toContainText('Ollama is not running');
});

test('a self-hosted chat goes to a hosted summarizer only with consent for its address', async ({
  extension,
  fakeApi,
  page,
}) => {
  const [server, fake] = [await startLlamaServer({ window: 8192 }), await fakeApi(openai)];
  try {
    const options = await chooseSummarizer(extension, 'openai');
    await extension.grant('http://127.0.0.1/*');
    const input = { origin: server.origin, site: { name: 'llama.cpp', app: 'llamacpp' } };
    await options.evaluate((input) => chrome.runtime.sendMessage({ service: 'access', method: 'set', input }), input);
    await page.goto(server.origin);
    for (const [index, { content }] of longTurns(3000, 500).entries()) {
      await page.locator('main textarea').fill(content);
      await page.locator('main form button[type="submit"]').click();
      await expect.poll(() => reading(page)).toMatchObject({ messages: 2 * index + 2 });
      await expect(page.getByText(TINY_REPLY)).toHaveCount(index + 1);
    }
    await expect(await summarizeNow(page)).toContainText('Allow this site’s chats');
    expect(fake.generations).toHaveLength(1);

    await options.reload();
    const consent = options.getByLabel(`Send chats from ${server.origin} to api.openai.com`);
    await consent.click();
    await expect.poll(() => storedIn(extension, ['secrets'])).toContain(server.origin);
    await summarizeNow(page);
    await expect.poll(() => fake.generations[1]?.user).toContain('ITEM-0.');
  } finally {
    await server.stop();
  }
});

// A debugger keeps the worker alive by itself, so the second browser is an ordinary process.
test('with no debugger attached, a job resumes at start-up and outlasts 70 s without a byte', async ({
  replicas,
  fakeApi,
  claude,
}) => {
  const [fake, profile] = [await fakeApi(llamaServer), scratchFolder()];
  const browser = await launch(replicas, { profile });
  try {
    await chooseSummarizer(browser, 'custom', { address: fake.origin });
    fake.play('hang', { delay: 70_000 });
    const page = await browser.context.newPage();
    await openChat(page, claude.seed(longTurns(8000)));
    await summarizeNow(page);
    await expect.poll(() => fake.generations.length).toBe(2);
  } finally {
    await browser.close();
  }
  const offline = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  const flags = ['--headless', '--no-first-run', `--user-data-dir=${profile}`, `--load-extension=${BUILD}`];
  const plain = spawn(testChromium(), [...SANDBOX_FLAGS, ...offline, ...flags, 'about:blank'], { stdio: 'ignore' });
  const exited = once(plain, 'exit');
  try {
    await expect.poll(() => fake.generations.at(-1).user, { timeout: 180_000 }).toContain('Merge them');
    expect(fake.generations[2]).toMatchObject({ user: fake.generations[1].user, finished: true });
  } finally {
    plain.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
});
