import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type BuildOptions, build, type Plugin, transform } from 'esbuild';
import type { Entrypoint, Wxt, WxtViteConfig } from 'wxt';

const SOURCE = 'entrypoints/page-modules';
const CORE = 'core.ts';
const ALWAYS_LOADED = ['content-scripts/chat.js', 'page-modules/core.js'];
const MOST_ALWAYS_LOADED_BYTES = 50_000;

const stylesAsText: Plugin = {
  name: 'styles-as-text',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: 'css', minify: true });
      return { contents: code, loader: 'text' };
    }),
};

/** WXT inlines a content script's imports, so the modules that a page loads are built apart. */
export async function buildPageModules({ config }: Wxt): Promise<void> {
  const source = resolve(config.root, SOURCE);
  const bundle = (names: string[], options: BuildOptions): Promise<unknown> =>
    build({
      entryPoints: names.map((name) => join(source, name)),
      outdir: join(config.outDir, 'page-modules'),
      bundle: true,
      minify: true,
      format: 'esm',
      plugins: [stylesAsText],
      ...options,
    });
  const onFirstUse = readdirSync(source).filter((name) => name !== CORE);
  await bundle(onFirstUse, { splitting: true });
  // One file, and with V8's hint to compile all of it while it loads. Else each first call compiles on the page's thread.
  await bundle([CORE], { banner: { js: '//# allFunctionsCalledOnLoad' } });
}

export function checkPageScriptSize({ config }: Wxt): void {
  const size = ALWAYS_LOADED.reduce((sum, file) => sum + statSync(join(config.outDir, file)).size, 0);
  if (size > MOST_ALWAYS_LOADED_BYTES) {
    throw new Error(
      `Every chat page loads ${ALWAYS_LOADED.join(' and ')}: ${size} bytes. The limit is ${MOST_ALWAYS_LOADED_BYTES}.`,
    );
  }
}

/** The few calls that a chat page makes are alike in both browsers, so it is spared the polyfill's 10 KB. */
export function keepPolyfillOutOfPages(entrypoints: readonly Entrypoint[], config: WxtViteConfig): void {
  if (entrypoints.some(({ type }) => type === 'content-script')) {
    Object.assign(config.resolve?.alias ?? {}, { 'wxt/browser': '@wxt-dev/browser' });
  }
}
