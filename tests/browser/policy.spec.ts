import { createHash, generateKeyPairSync } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, longChat, meter, ring, test, visit } from './fixtures';
import { BUILD, launch } from './launch';

/** Chromium reads policies from this folder only, for every profile on the machine. */
const POLICIES = '/etc/chromium/policies/managed';

/** A copy of the build under an id of its own, so that the policy reaches no other browser's Respool. */
function privateCopy(folder: string): string {
  const { publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const key = publicKey.export({ type: 'spki', format: 'der' });
  cpSync(BUILD, folder, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ ...manifest, key: key.toString('base64') }));
  const digits = createHash('sha256').update(key).digest('hex').slice(0, 32);
  return digits.replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)));
}

test('the sample policy, installed as a real file, sets and locks what it names', async ({ replicas }) => {
  test.skip(process.platform !== 'linux' || process.getuid() !== 0, `Only root on Linux can write to ${POLICIES}`);
  const folder = test.info().outputPath('extension');
  const id = privateCopy(folder);
  const file = join(POLICIES, `respool-test-${id}.json`);
  const sample = readFileSync(join(import.meta.dirname, '../../docs/sample-policy.json'), 'utf8');
  mkdirSync(POLICIES, { recursive: true });
  writeFileSync(file, sample.replace('EXTENSION_ID', id));
  let browser: Awaited<ReturnType<typeof launch>> | undefined;
  try {
    browser = await launch(replicas, { extension: folder });
    const options = await browser.open('options.html');
    const global = options.getByRole('region', { name: 'Thresholds', exact: true });
    await expect(global.getByLabel('Trigger (%')).toHaveValue('60');
    await expect(global.getByLabel('Trigger (%')).toBeDisabled();
    await expect(global.getByLabel('Drain target')).toHaveValue('40');
    await expect(global.getByLabel('Drain target')).toHaveAccessibleDescription('Locked by your organisation');
    await expect(global.getByLabel('Trigger (tokens')).toHaveValue('100,000');
    await expect(global.getByLabel('Trigger (tokens')).toBeEnabled();

    // The background refuses too, whatever a page lets through.
    const call = (service, method, input) =>
      options.evaluate((message) => chrome.runtime.sendMessage(message), { service, method, input });
    expect(await call('settings', 'update', { scope: { site: 'chatgpt' }, input: { triggerPercent: 90 } })).toEqual({
      error: 'Your organisation has locked this setting.',
    });
    const remote = { provider: 'openai', address: '', key: 'sk-test', window: '' };
    expect(await call('summarizer-setup', 'models', remote)).toEqual({
      error: 'Your organisation does not allow this summarizer.',
    });

    const page = await browser.context.newPage();
    await visit(page, (await replicas.site('chatgpt')).seed(longChat(4)));
    await ring(page).click();
    await expect(meter(page).getByRole('dialog')).toContainText('which is 60% of the room');
    await meter(page).getByText('This chat’s settings').click();
    await expect(meter(page).getByLabel('Trigger (%')).toBeDisabled();
  } finally {
    rmSync(file);
    await browser?.close();
  }
});
