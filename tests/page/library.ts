/** The page's reader and writer with every hosted site's page module, for tests that call them in a bare page. */
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { HOSTED_SITES } from '../../lib/sites/catalog';

function bundle(contents: string, globalName: string) {
  const stdin = { contents, resolveDir: join(import.meta.dirname, '../..') };
  const { outputFiles } = buildSync({
    stdin,
    bundle: true,
    minify: true,
    write: false,
    globalName: `window.${globalName}`,
  });
  return outputFiles[0].text;
}

/** Defines `respool`. */
export function pageLibrary(ids = HOSTED_SITES.map(({ id }) => id)) {
  return bundle(
    `${['layout', 'search', 'read-turns', 'composer'].map((name) => `export * from './lib/page/${name}';`).join('')}
     ${ids.map((id) => `import ${id} from './lib/sites/${id}/page';`).join('')}
     export * from './tests/page/pupil';
     export const sites = { ${ids} };`,
    'respool',
  );
}

/** Defines `cases`. */
export function composerCases() {
  return bundle(`export * from './tests/page/composer-cases';`, 'cases');
}
