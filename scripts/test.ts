import { installPackages, main, run } from './run.ts';

await main(async () => {
  installPackages();
  // Only now are the packages that this imports certain to be there.
  const { installTestBrowsers } = await import('./test-browsers.ts');
  await installTestBrowsers();
  for (const script of ['lint', 'types', 'test:unit', 'build', 'build:firefox', 'test:browser'])
    run(`npm run ${script}`);
});
