import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

/** Each browser's names on the PATH, in macOS's Applications, and under Windows's program folders. */
const BROWSERS = {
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

function onPath(command) {
  return (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, command));
}

function places({ commands, mac, binary = mac, windows }) {
  if (process.platform === 'win32') {
    const roots = ['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)'].map((name) => process.env[name]);
    return roots.filter(Boolean).map((root) => join(root, windows));
  }
  const bundles = ['/', homedir()].map((root) => join(root, 'Applications', `${mac}.app/Contents/MacOS`, binary));
  return [...(process.platform === 'darwin' ? bundles : []), ...commands.flatMap(onPath)];
}

/** The program that an environment variable names, by path or by command. */
export function chosenBrowser(variable) {
  const choice = process.env[variable]?.trim().replace(/^"(.*)"$/, '$1');
  if (!choice) return undefined;
  const path = [...onPath(choice), choice].find(existsSync);
  if (!path) throw new Error(`${variable} is "${choice}", but there is no such program. Correct it, or unset it.`);
  return path;
}

/** Installed browsers of a family, best first. */
export function installedBrowsers(family) {
  return BROWSERS[family].flatMap(places).filter(existsSync);
}

/** Chromium's sandbox cannot start as root. */
export const SANDBOX_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
