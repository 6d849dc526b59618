/** Writes docs/screenshots, at the stores' size, from the built extension on the replicas. */
import { join } from 'node:path';
import { launch } from '../browser/launch';
import { SURFACES } from '../browser/surfaces';
import { Replicas } from '../replicas/kit/server';

const SHOTS = { popover: 'light', 'fresh-chat': 'dark', review: 'light', library: 'dark', welcome: 'light' } as const;

const replicas = await Replicas.start();
for (const [name, theme] of Object.entries(SHOTS)) {
  replicas.reset();
  const extension = await launch(replicas, { context: { colorScheme: theme } });
  // Installation opens the welcome page.
  if (extension.context.pages().length < 2) await extension.context.waitForEvent('page');
  const surface = await SURFACES[name]({ page: await extension.context.newPage(), replicas, extension, theme });
  await surface.waitForTimeout(1000);
  await surface.screenshot({ path: join(import.meta.dirname, `../../docs/screenshots/${name}.png`) });
  await extension.close();
}
replicas.close();
