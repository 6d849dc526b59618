import { installPackages, main, run } from './run.mjs';

await main(async () => {
  installPackages();
  // Only now are the packages that this imports certain to be there.
  const { installTestBrowsers } = await import('./test-browsers.mjs');
  await installTestBrowsers();
  for (const script of ['lint', 'types', 'test:unit', 'build', 'build:firefox', 'test:browser'])
    run(`npm run ${script}`);
});
