import { execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import { draft, expect, handOff, longChat, reading, test, visit } from './fixtures';
import { launch } from './launch';

const ROOT = join(import.meta.dirname, '../..');
const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

async function filesOf(browser: string) {
  const bytes = new Uint8Array(readFileSync(join(ROOT, `.output/respool-${version}-${browser}.zip`)));
  return (await new ZipReader(new Uint8ArrayReader(bytes)).getEntries()).filter((entry) => !entry.directory);
}

test('the Chrome package, unpacked outside the checkout, does the main job', async ({ replicas, claude }) => {
  execSync('npm run -s package', { cwd: ROOT, stdio: 'ignore' });
  expect((await filesOf('firefox')).map(({ filename }) => filename)).toContain('page-modules/popover.js');
  const folder = mkdtempSync(join(tmpdir(), 'respool-package-'));
  for (const entry of await filesOf('chrome')) {
    const path = join(folder, entry.filename);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, await entry.getData(new Uint8ArrayWriter()));
  }
  const browser = await launch(replicas, { extension: folder });
  try {
    await expect.poll(() => browser.context.pages().length).toBe(2);
    const page = await visit(await browser.context.newPage(), claude.seed(longChat(40)));
    await expect.poll(() => reading(page)).toMatchObject({ messages: 40, coverage: 'complete' });
    const fresh = await handOff(page);
    await expect.poll(() => draft(fresh)).toContain('Where we stopped');
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
});
