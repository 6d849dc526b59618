import { t } from '../i18n';
import { BadFile } from '../store/transfer/bad-file';
import type { JobNews, JobRequest, Jobs } from './transfer.worker';

export function storageFaultText(error: string): string {
  return /quota|space|full/i.test(error)
    ? t('The disk is full. Free some space, or delete chats that you no longer need.')
    : t('The browser’s storage failed: {error}', { error });
}

/** Runs a backup, restore or import off the page's thread. Aborting resolves with undefined. */
export function runTransfer<Job extends keyof Jobs>(
  request: JobRequest & { job: Job },
  onPercent: (percent: number) => void,
  signal: AbortSignal,
): Promise<Awaited<ReturnType<Jobs[Job]>> | undefined> {
  const worker = new Worker(new URL('./transfer.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Awaited<ReturnType<Jobs[Job]>> | undefined>((resolve, reject) => {
    signal.addEventListener('abort', () => resolve(undefined));
    worker.onerror = ({ message }) => reject(new Error(storageFaultText(message)));
    worker.onmessage = ({ data }: MessageEvent<JobNews>) => {
      if ('percent' in data) onPercent(data.percent);
      else if ('result' in data) resolve(data.result as Awaited<ReturnType<Jobs[Job]>>);
      else reject('fault' in data ? new BadFile(data.fault) : new Error(storageFaultText(data.error)));
    };
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}
