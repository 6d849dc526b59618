/** SillyTavern from npm, on loopback, with one llama-server behind it. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { CACHE, freePort, scratchFolder, serve } from './programs';
import { MODEL } from './servers';

const VERSION = '1.19.0';
const AVATAR = 'default_Seraphina.png';

/** The package's folder, installed first if need be. */
export function installSillyTavern(): string {
  const prefix = join(CACHE, `sillytavern-${VERSION}`);
  const folder = join(prefix, 'node_modules/sillytavern');
  if (existsSync(join(folder, 'server.js'))) return folder;
  mkdirSync(prefix, { recursive: true });
  console.log(`Installing SillyTavern ${VERSION} from npm into ${prefix}`);
  const args = ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', `sillytavern@${VERSION}`];
  if (spawnSync('npm', args, { stdio: 'inherit' }).status !== 0) {
    throw new Error('npm could not install SillyTavern. Its own message is above.');
  }
  return folder;
}

/** As installed, it opens a browser, fetches updates and talks to a public service, so this precedes its first start. */
function configure(folder: string, work: string, port: number, backend: string) {
  const yaml = createRequire(join(folder, 'server.js'))('yaml');
  const config = yaml.parse(readFileSync(join(folder, 'default/config.yaml'), 'utf8'));
  Object.assign(config, {
    port,
    listen: false,
    whitelistDockerHosts: false,
    enableDownloadableTokenizers: false,
    enableServerPluginsAutoUpdate: false,
  });
  config.browserLaunch.enabled = config.extensions.autoUpdate = config.extensions.models.autoDownload = false;
  writeFileSync(join(work, 'config.yaml'), yaml.stringify(config));

  const settings = JSON.parse(readFileSync(join(folder, 'default/content/settings.json'), 'utf8'));
  Object.assign(settings, { firstRun: false, main_api: 'openai' });
  settings.power_user.auto_connect = true;
  Object.assign(settings.oai_settings, {
    chat_completion_source: 'custom',
    custom_url: `${backend}/v1`,
    custom_model: MODEL,
  });
  mkdirSync(join(work, 'data/default-user'), { recursive: true });
  writeFileSync(join(work, 'data/default-user/settings.json'), JSON.stringify(settings));
}

/** `backend` is the origin of a llama-server. Gives `{origin, log(), stop()}`. */
export async function startSillyTavern(backend: string) {
  const [folder, cwd, port] = [installSillyTavern(), scratchFolder(), await freePort()];
  configure(folder, cwd, port, backend);
  const args = [join(folder, 'server.js'), '--configPath', join(cwd, 'config.yaml'), '--dataRoot', join(cwd, 'data')];
  return serve(process.execPath, args, `http://127.0.0.1:${port}/version`, { cwd });
}

/** Loads the app and opens a chat with its sample character. `messages` are `{role, content}`, stored first if given. */
export async function openTavernChat(page: Page, origin: string, name: string, messages?) {
  await page.goto(origin);
  await page.waitForFunction(
    () => window.SillyTavern?.getContext().characters.length && !document.querySelector('#loader'),
  );
  await page.evaluate(
    async ([avatar, name, messages]) => {
      const app = SillyTavern.getContext();
      if (messages) {
        const rows = messages.map(({ role, content }) => ({
          name: role === 'user' ? 'User' : 'Seraphina',
          is_user: role === 'user',
          mes: content,
          send_date: new Date().toISOString(),
          extra: {},
        }));
        const body = JSON.stringify({ avatar_url: avatar, file_name: name, chat: [{ chat_metadata: {} }, ...rows] });
        await fetch('/api/chats/save', { method: 'POST', headers: app.getRequestHeaders(), body });
      }
      await app.selectCharacterById(app.characters.findIndex((character) => character.avatar === avatar));
      await app.openCharacterChat(name);
    },
    [AVATAR, name, messages],
  );
}
