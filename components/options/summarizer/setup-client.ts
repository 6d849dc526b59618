import { browser } from 'wxt/browser';
import { t } from '../../../lib/i18n';
import { connect } from '../../../lib/messaging/client';
import { hostPattern } from '../../../lib/sites/catalog';
import { isLoopback } from '../../../lib/summarizers/address';
import type { summarizerSetupService } from '../../../lib/summarizers/setup/service';

export const setup = connect<typeof summarizerSetupService>('summarizer-setup');

export type SetupView = Awaited<ReturnType<typeof setup.view>>;

/** Call it within the user's click, before anything is awaited, or Firefox refuses to ask. */
export async function askForHost(address: string): Promise<void> {
  const url = new URL(address);
  const leaves = import.meta.env.FIREFOX && !isLoopback(url);
  const wanted = { origins: [hostPattern(address)], ...(leaves && { data_collection: ['personalCommunications'] }) };
  if (!(await browser.permissions.request(wanted))) {
    throw new Error(t('Respool needs access to {host} to use it. Press again and allow it.', { host: url.hostname }));
  }
}

/** The download starts only from a click on one of our pages. */
export async function downloadBuiltIn(onProgress: (share: number) => void): Promise<void> {
  const session = await LanguageModel.create({
    monitor: (monitor) => monitor.addEventListener('downloadprogress', ({ loaded }) => onProgress(loaded)),
  });
  session.destroy();
}
