import { browser } from 'wxt/browser';

/**
 * Loads `entrypoints/page-modules/<name>`, which is built apart so that a page pays for it only when it is needed.
 * Give its type as `typeof import(…)`.
 */
export function loadModule<Module>(name: string): Promise<Module> {
  return import(/* @vite-ignore */ `${browser.runtime.getURL('/')}page-modules/${name}.js`);
}
