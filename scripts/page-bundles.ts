import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import type { Entrypoint, Wxt, WxtViteConfig } from 'wxt';

const SOURCE = 'entrypoints/page-modules';
const PAGE_SCRIPT = 'content-scripts/chat.js';
const MOST_PAGE_SCRIPT_BYTES = 50_000;

/** WXT inlines a content script's imports, so what a page loads on first use is built apart, as ES modules. */
export async function buildPageModules({ config }: Wxt): Promise<void> {
  await build({
    entryPoints: readdirSync(resolve(config.root, SOURCE)).map((name) => resolve(config.root, SOURCE, name)),
    outdir: join(config.outDir, 'page-modules'),
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    loader: { '.css': 'text' },
  });
}

export function checkPageScriptSize({ config }: Wxt): void {
  const { size } = statSync(join(config.outDir, PAGE_SCRIPT));
  if (size > MOST_PAGE_SCRIPT_BYTES) {
    throw new Error(
      `${PAGE_SCRIPT} has ${size} bytes, and every chat page loads it. The limit is ${MOST_PAGE_SCRIPT_BYTES}.`,
    );
  }
}

/** The few calls that a chat page makes are alike in both browsers, so it is spared the polyfill's 10 KB. */
export function keepPolyfillOutOfPages(entrypoints: readonly Entrypoint[], config: WxtViteConfig): void {
  if (entrypoints.some(({ type }) => type === 'content-script')) {
    Object.assign(config.resolve?.alias ?? {}, { 'wxt/browser': '@wxt-dev/browser' });
  }
}
