import { longTurns } from '../fakes/long-chat';
import { expect } from './fixtures';
import { card, openChat, press, summarizeNow, test, verdict } from './summarizer';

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
