import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';

export type Family = 'chromium' | 'firefox';

/** A browser's names on the PATH, in macOS's Applications, and under Windows's program folders. */
interface Names {
  commands: string[];
  mac: string;
  binary?: string;
  windows: string;
}

const BROWSERS: Record<Family, Names[]> = {
  chromium: [
    { commands: ['chromium', 'chromium-browser'], mac: 'Chromium', windows: 'Chromium/Application/chrome.exe' },
    {
      commands: ['google-chrome', 'google-chrome-stable'],
      mac: 'Google Chrome',
      windows: 'Google/Chrome/Application/chrome.exe',
    },
    {
      commands: ['microsoft-edge', 'microsoft-edge-stable'],
      mac: 'Microsoft Edge',
      windows: 'Microsoft/Edge/Application/msedge.exe',
    },
    {
      commands: ['brave-browser', 'brave'],
      mac: 'Brave Browser',
      windows: 'BraveSoftware/Brave-Browser/Application/brave.exe',
    },
  ],
  firefox: [
    { commands: ['firefox', 'firefox-esr'], mac: 'Firefox', binary: 'firefox', windows: 'Mozilla Firefox/firefox.exe' },
  ],
};

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function onPath(command: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.map((folder) => join(folder, command)).find(isFile);
}

function places({ commands, mac, binary = mac, windows }: Names): string[] {
  if (process.platform === 'win32') {
    const roots = ['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)'].map((name) => process.env[name]);
    return roots.flatMap((root) => (root ? join(root, windows) : []));
  }
  const bundles = ['/', homedir()].map((root) => join(root, 'Applications', `${mac}.app/Contents/MacOS`, binary));
  return [...(process.platform === 'darwin' ? bundles : []), ...commands.flatMap((name) => onPath(name) ?? [])];
}

/** The program that an environment variable names, by path or by command. */
export function chosenBrowser(variable: string): string | undefined {
  const choice = process.env[variable]?.trim().replace(/^"(.*)"$/, '$1');
  if (!choice) return undefined;
  const path = isFile(choice) ? resolve(choice) : onPath(choice);
  if (!path) throw new Error(`${variable} is "${choice}", but there is no such program. Correct it, or unset it.`);
  return path;
}

/** Installed browsers of a family, best first. */
export function installedBrowsers(family: Family): string[] {
  return BROWSERS[family].flatMap(places).filter(isFile);
}

/** Chromium's sandbox cannot start as root. */
export const SANDBOX_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
