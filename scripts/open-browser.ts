/** Both browsers install the build afresh at each start, so the extension opens its welcome page every time. */
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { SANDBOX_FLAGS } from './find-browser.ts';
import { ROOT, run } from './run.ts';

/** Google Chrome has ignored `--load-extension` since version 137. Chrome for Testing has not. */
function isGoogleChrome(browser: string): boolean {
  if (process.platform === 'win32') return /Google\\Chrome/i.test(browser);
  return /^Google Chrome (?!for Testing)/m.test(spawnSync(browser, ['--version'], { encoding: 'utf8' }).stdout);
}

export function openChromium(browser: string, profile: string, flags: string[]): ChildProcess {
  const extension = join(ROOT, '.output/chrome-mv3');
  // The browser keeps a copy of the background script here, and would run it in place of the new build's.
  rmSync(join(profile, 'Default/Service Worker'), { recursive: true, force: true });
  const common = [
    `--user-data-dir=${profile}`,
    '--no-first-run',
    '--no-default-browser-check',
    ...SANDBOX_FLAGS,
    ...flags,
  ];
  if (!isGoogleChrome(browser)) {
    return spawn(browser, [`--load-extension=${extension}`, ...common], { stdio: ['ignore', 'ignore', 'pipe'] });
  }

  // The pipe carries this one command and drives no page, so the browser need not present itself as automated.
  const pipe = [
    '--remote-debugging-pipe',
    '--enable-unsafe-extension-debugging',
    '--disable-blink-features=AutomationControlled',
  ];
  const child = spawn(browser, [...pipe, ...common], { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] });
  const [commands, answers] = child.stdio.slice(3) as [Duplex, Duplex];
  // A browser that fails to start closes the pipe, and its exit is what gets reported.
  for (const end of [commands, answers]) end.on('error', () => {});
  commands.write(`${JSON.stringify({ id: 1, method: 'Extensions.loadUnpacked', params: { path: extension } })}\0`);
  answers.once('data', (answer) => {
    const { error } = JSON.parse(String(answer).split('\0')[0] ?? '');
    if (!error) return;
    console.error(`Chrome did not load the extension: ${error.message}
Open chrome://extensions, turn on Developer mode, press "Load unpacked", and choose ${extension}`);
  });
  return child;
}

export function openFirefox(browser: string, profile: string, flags: string[]): ChildProcess {
  run('npm run -s build:firefox');
  const options = [
    `--source-dir=${join(ROOT, '.output/firefox-mv3')}`,
    `--firefox=${browser}`,
    `--firefox-profile=${profile}`,
    '--keep-profile-changes',
    '--no-reload',
    '--no-input',
    ...flags.map((flag) => `--arg=${flag}`),
  ];
  const webExt = join(ROOT, 'node_modules/web-ext/bin/web-ext.js');
  const env = { ...process.env, NO_UPDATE_NOTIFIER: '1' };
  return spawn(process.execPath, [webExt, 'run', ...options], { stdio: ['ignore', 'ignore', 'pipe'], env });
}
