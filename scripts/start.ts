import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { chosenBrowser, installedBrowsers } from './find-browser.ts';
import { openChromium, openFirefox } from './open-browser.ts';
import { installPackages, main, ROOT, run } from './run.ts';

const BY_HAND = `To use your own browser instead: open chrome://extensions, turn on Developer mode, press "Load unpacked",
and choose ${join(ROOT, '.output/chrome-mv3')}`;

async function findBrowser(): Promise<string> {
  const { testChromium } = await import('./test-browsers.ts');
  const browser =
    chosenBrowser('RESPOOL_BROWSER') ??
    installedBrowsers('chromium')[0] ??
    testChromium() ??
    installedBrowsers('firefox')[0];
  if (browser) return browser;
  throw new Error(`Respool is built, but no browser was found. Do one of these, then run "npm start" again:
  - install Chromium, Chrome, Edge, Brave or Firefox
  - run "npx playwright install chromium"
  - set RESPOOL_BROWSER to the path of your browser's program
${BY_HAND}`);
}

function isRunning(pidFile: string): boolean {
  try {
    return existsSync(pidFile) && process.kill(Number(readFileSync(pidFile, 'utf8')), 0);
  } catch {
    return false;
  }
}

await main(async () => {
  installPackages();
  run('npm run -s build');
  const browser = await findBrowser();
  const flags = process.argv.slice(2);
  const hasScreen = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (!hasScreen && !flags.some((flag) => flag.startsWith('--headless'))) {
    throw new Error(`Respool is built, but there is no display to open a browser on. Run "npm start" in a desktop session.
${BY_HAND}`);
  }

  // One profile to a browser, since they cannot read each other's.
  const profile = join(ROOT, '.profile', basename(browser, '.exe'));
  const pidFile = `${profile}.pid`;
  if (isRunning(pidFile)) {
    throw new Error(`The browser from an earlier "npm start" is still open, with the earlier build. Close it and try again.
If it is not open, delete ${pidFile}`);
  }
  mkdirSync(profile, { recursive: true });
  const child = (/firefox/i.test(basename(browser)) ? openFirefox : openChromium)(browser, profile, flags);
  writeFileSync(pidFile, String(child.pid));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill('SIGINT'));
  console.log(
    `\nRespool is open in ${browser}.\nSign-ins and notes are kept in ${profile}. Close the browser to stop.`,
  );

  let log = '';
  child.stderr?.on('data', (chunk) => {
    log = (log + chunk).slice(-2000);
  });
  const [code] = await once(child, 'exit');
  rmSync(pidFile, { force: true });
  if (code !== 0 && !child.killed) {
    throw new Error(`${log}\nThe browser stopped with an error. Set RESPOOL_BROWSER to try another.\n${BY_HAND}`);
  }
});
