import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { getInstalledBrowsers } from '@puppeteer/browsers';
import { chosenBrowser, type Family, installedBrowsers, onPath } from './find-browser.ts';
import { attempt, ROOT } from './run.ts';

const DOWNLOADS = '.cache/browsers';

/** Tests need Chromium itself: branded builds ignore `--load-extension`. */
export function testChromium(): string | undefined {
  const installed = installedBrowsers('chromium').filter((path) => /chromium/i.test(path) && !isSnap(path));
  return chosenBrowser('RESPOOL_CHROMIUM') ?? [...installed, chromium.executablePath()].find(existsSync);
}

export async function testFirefox(): Promise<string | undefined> {
  const installed = installedBrowsers('firefox').filter((path) => !isSnap(path));
  const downloaded = await getInstalledBrowsers({ cacheDir: join(ROOT, DOWNLOADS) });
  return chosenBrowser('RESPOOL_FIREFOX') ?? installed[0] ?? downloaded[0]?.executablePath;
}

/** A snap cannot see the temporary folder in which tests keep their profiles. */
function isSnap(path: string): boolean {
  return path.startsWith('/snap/') || (path.startsWith('/usr/bin/') && readFileSync(path).includes('/snap/bin/'));
}

interface PackageManager {
  present(): unknown;
  install(names: string): string[];
  packages?: Record<Family, string>;
}

const PACKAGE_MANAGERS: PackageManager[] = [
  {
    // Ubuntu's packages of these names install snaps.
    present: () => onPath('apt-get') && !readFileSync('/etc/os-release', 'utf8').includes('ubuntu'),
    install: (names) => [
      'apt-get update',
      `env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${names}`,
    ],
    packages: { chromium: 'chromium chromium-l10n', firefox: 'firefox-esr' },
  },
  { present: () => onPath('dnf'), install: (names) => [`dnf install -y ${names}`] },
  { present: () => onPath('apk'), install: (names) => [`apk add ${names}`] },
  { present: () => onPath('pacman'), install: (names) => [`pacman -S --needed --noconfirm ${names}`] },
];

/** What to put before a command that needs root, or undefined if that would ask for a password. */
function asRoot(): string | undefined {
  if (process.platform !== 'linux') return undefined;
  if (process.getuid?.() === 0) return '';
  return attempt('sudo -n true 2>/dev/null') ? 'sudo -n ' : undefined;
}

const FINDERS = { chromium: testChromium, firefox: testFirefox };

async function missingBrowsers(): Promise<Family[]> {
  const missing: Family[] = [];
  for (const [name, find] of Object.entries(FINDERS)) if (!(await find())) missing.push(name as Family);
  return missing;
}

/** Takes the browsers on this machine, else the system's packages, else the test tools' downloads. */
export async function installTestBrowsers(): Promise<void> {
  const wanted = await missingBrowsers();
  if (wanted.length === 0) return;
  console.log(`Installing ${wanted.join(' and ')} for the tests…`);
  const root = asRoot();
  const manager = root !== undefined && PACKAGE_MANAGERS.find(({ present }) => present());
  if (manager) {
    const names = wanted.map((name) => manager.packages?.[name] ?? name).join(' ');
    for (const command of manager.install(names)) attempt(root + command);
  }

  const downloads = {
    chromium: `npx playwright install --no-shell ${root === undefined ? '' : '--with-deps '}chromium`,
    firefox: `npx browsers install firefox@stable --path "${join(ROOT, DOWNLOADS)}"`,
  };
  for (const name of await missingBrowsers()) attempt(downloads[name]);

  const [missing] = await missingBrowsers();
  if (missing) {
    throw new Error(
      `The tests need ${missing}, and it could not be installed. Install it, or set RESPOOL_${missing.toUpperCase()} to its program.`,
    );
  }
}
