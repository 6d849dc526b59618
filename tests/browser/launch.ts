import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BrowserContext, chromium, type Page, type Worker } from '@playwright/test';
import { SANDBOX_FLAGS } from '../../scripts/find-browser';
import { testChromium } from '../../scripts/test-browsers';
import type { Replicas } from '../replicas/kit/server';

export const BUILD = process.env.RESPOOL_BUILD ?? join(import.meta.dirname, '../../.output/chrome-mv3');

export interface LaunchOptions {
  /** An unpacked extension's folder, or `false` for a bare browser. */
  extension?: string | false;
  /** A profile folder to use and keep. */
  profile?: string;
  args?: string[];
  /** Passed on to Playwright: `locale`, `viewport`, `deviceScaleFactor` and so on. */
  context?: Parameters<typeof chromium.launchPersistentContext>[1];
}

/** Every host name leads to the replicas; only loopback addresses are left alone. */
export function browserFlags(replicas: Replicas, extension: string | false): string[] {
  return [
    ...SANDBOX_FLAGS,
    ...(extension ? [`--load-extension=${extension}`] : []),
    `--host-resolver-rules=MAP * 127.0.0.1:${replicas.port}, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
    '--no-proxy-server',
    '--ignore-certificate-errors',
  ];
}

export async function launch(replicas: Replicas, options: LaunchOptions = {}): Promise<Browser> {
  const { extension = BUILD, args = [] } = options;
  if (extension && !existsSync(join(extension, 'manifest.json'))) {
    throw new Error(`There is no extension in ${extension}. Run "npm run build" first.`);
  }
  const profile = options.profile ?? mkdtempSync(join(tmpdir(), 'respool-'));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: testChromium(),
    headless: !process.env.HEADED,
    viewport: { width: 1280, height: 800 },
    timeout: 120_000,
    ignoreDefaultArgs: ['--disable-extensions'],
    args: [...browserFlags(replicas, extension), ...args],
    ...options.context,
  });
  context.setDefaultTimeout(60_000);
  return new Browser(context, profile, !options.profile);
}

/** A running browser, and the handles on the extension in it. */
export class Browser {
  /** Set by whatever `reset` cannot undo. */
  spoiled = false;
  private id?: string;

  constructor(
    readonly context: BrowserContext,
    readonly profile: string,
    private readonly discardProfile: boolean,
  ) {}

  async extensionId(): Promise<string> {
    this.id ??= new URL((await this.attachedWorker()).url()).host;
    return this.id;
  }

  async url(path: string): Promise<string> {
    return `chrome-extension://${await this.extensionId()}/${path}`;
  }

  /** Opens one of the extension's pages, such as `library.html`, in a new tab. */
  async open(path: string): Promise<Page> {
    const page = await this.context.newPage();
    await page.goto(await this.url(path));
    return page;
  }

  /** The background worker, started if it had stopped. */
  async worker(): Promise<Worker> {
    const scopeURL = await this.url('');
    await this.withWorkers((session) => session.send('ServiceWorker.startWorker', { scopeURL }));
    return this.attachedWorker();
  }

  /** Every row of a table in the extension's database. */
  async rows(table: string) {
    const read = async (table: string) => {
      const result = (request: IDBRequest) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      if (!(await indexedDB.databases()).some(({ name }) => name === 'respool')) return [];
      const database = await result(indexedDB.open('respool'));
      return result(database.transaction(table).objectStore(table).getAll()).finally(() => database.close());
    };
    return (await this.worker()).evaluate(read, table);
  }

  /** Stops the worker at once, as the browser may. The next event starts it again. */
  async killWorker() {
    await this.withWorkers((session) => session.send('ServiceWorker.stopAllWorkers'));
  }

  /** Reloads the extension from its folder, as an update does. */
  async reload() {
    const id = await this.extensionId();
    const started = this.context.waitForEvent('serviceworker');
    await this.manage(async (id) => {
      // Outside developer mode, the browser disables an unpacked extension that is reloaded.
      await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true });
      await chrome.developerPrivate.reload(id);
    }, id);
    await started;
  }

  /** Grants an optional host, such as `https://grok.com/*`, as if the user had agreed to the prompt. */
  async grant(origin: string) {
    await this.allowPrompt(origin);
    const page = await this.open('manifest.json');
    await page.evaluate((origin) => chrome.permissions.request({ origins: [origin] }), origin);
    await page.close();
  }

  /** Agrees beforehand, so that the extension's own request for this host succeeds without a prompt. */
  async allowPrompt(origin: string) {
    const id = await this.extensionId();
    await this.manage(([id, origin]) => chrome.developerPrivate.addHostPermission(id, origin), [id, origin]);
  }

  /** Lets the extension into private windows, which restarts it. Playwright cannot drive their tabs. */
  async allowInPrivate() {
    const id = await this.extensionId();
    const restarted = this.context.waitForEvent('serviceworker');
    await this.manage(async (extensionId) => {
      await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true });
      await chrome.developerPrivate.updateExtensionConfiguration({ extensionId, incognitoAccess: true });
    }, id);
    await restarted;
  }

  async revoke(origin: string) {
    await (await this.worker()).evaluate((origin) => chrome.permissions.remove({ origins: [origin] }), origin);
  }

  /** Returns to the state after installation: one blank tab, nothing stored, and a worker that remembers nothing. */
  async reset() {
    const blank = await this.open('manifest.json');
    await Promise.all(this.context.pages().map((page) => page !== blank && page.close()));
    await this.killWorker();
    await blank.evaluate(async () => {
      await Promise.all([chrome.storage?.local.clear(), chrome.storage?.session.clear(), chrome.alarms?.clearAll()]);
    });
    const session = await this.context.newCDPSession(blank);
    const origin = (await this.url('')).slice(0, -1);
    await session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb,local_storage,file_systems' });
    await this.killWorker();
    await blank.goto('about:blank');
    await this.context.setOffline(false);
    await this.context.clearCookies();
    await this.context.clearPermissions();
  }

  async close() {
    await this.context.close();
    if (this.discardProfile) rmSync(this.profile, { recursive: true, force: true, maxRetries: 10 });
  }

  private async attachedWorker(): Promise<Worker> {
    return this.context.serviceWorkers().at(-1) ?? this.context.waitForEvent('serviceworker');
  }

  private async withWorkers(use: (session) => Promise<unknown>) {
    const session = await this.context.newCDPSession(this.context.pages()[0]);
    await session.send('ServiceWorker.enable');
    await use(session);
    await session.detach();
  }

  private async manage(script, input) {
    this.spoiled = true;
    const page = await this.context.newPage();
    await page.goto('chrome://extensions');
    await page.evaluate(script, input);
    await page.close();
  }
}
