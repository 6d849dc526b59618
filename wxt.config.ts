import { defineConfig } from 'wxt';
import { BUILT_IN_MATCHES } from './lib/sites/catalog';
import { packVocabulary } from './scripts/pack-vocabulary';
import { buildPageModules, checkPageScriptSize, keepPolyfillOutOfPages } from './scripts/page-bundles';
import { addCatalogues, manifestText } from './scripts/translations';

const ANY_SITE = ['https://*/*', 'http://*/*'];

export default defineConfig({
  modules: ['@wxt-dev/webextension-polyfill'],
  manifestVersion: 3,
  imports: false,
  vite: () => ({
    plugins: [packVocabulary],
    // Older targets would rewrite `light-dark()` in a way that a shadow root cannot switch.
    build: { cssTarget: ['chrome148', 'firefox140'], modulePreload: false, chunkSizeWarningLimit: 4000 },
  }),
  hooks: {
    'build:publicAssets': addCatalogues,
    'vite:build:extendConfig': keepPolyfillOutOfPages,
    async 'build:done'(wxt) {
      await buildPageModules(wxt);
      checkPageScriptSize(wxt);
    },
  },
  manifest: ({ browser }) => ({
    name: 'Respool',
    description: manifestText(
      'See how full a chat’s context window is, and move to a fresh chat without losing the thread.',
    ),
    default_locale: 'en',
    incognito: 'spanning',
    // Firefox opens a tab in a container only for an extension that has `cookies`.
    permissions: [
      'storage',
      'unlimitedStorage',
      'scripting',
      'activeTab',
      'alarms',
      ...(browser === 'firefox' ? ['cookies'] : []),
    ],
    host_permissions: BUILT_IN_MATCHES,
    optional_host_permissions: ANY_SITE,
    web_accessible_resources: [{ resources: ['page-modules/*', 'picker.html'], matches: ANY_SITE }],
    commands: {
      handoff: {
        suggested_key: { default: 'Alt+Shift+S' },
        description: manifestText('Summarize and start fresh chat'),
      },
      'open-picker': { suggested_key: { default: 'Alt+Shift+F' }, description: manifestText('Bring in a past chat') },
    },
    ...(browser === 'firefox'
      ? {
          browser_specific_settings: {
            gecko: {
              id: '{6b1f3c52-8a4e-4d0b-9c77-2e5d1a90f4c3}',
              strict_min_version: '140.0',
              data_collection_permissions: { required: ['none'], optional: ['personalCommunications'] },
            },
          },
        }
      : {
          // As in Firefox. A page can then pass on a history as a blob, without reading it.
          message_serialization: 'structured_clone',
          minimum_chrome_version: '148',
          storage: { managed_schema: 'policy-schema.json' },
        }),
  }),
});
