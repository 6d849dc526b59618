import { defineConfig } from '@playwright/test';

// The limits only end a test that has hung. Speed is for the benchmarks to judge.
export default defineConfig({
  testDir: 'browser',
  outputDir: '../test-results',
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
