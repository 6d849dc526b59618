import { t } from '../i18n';
import type { LineQuery, Lines } from './find-lines';

const PATIENCE_MS = 5000;

export interface LineReader {
  /** One at a time. Aborting ends the worker, which is the only way to stop a pattern. */
  read(query: LineQuery, signal: AbortSignal): Promise<Lines>;
  close(): void;
}

export function lineReader(text: string): LineReader {
  let worker: Worker | undefined;
  const close = (): void => {
    worker?.terminate();
    worker = undefined;
  };
  const start = (): Worker => {
    const started = new Worker(new URL('./lines.worker.ts', import.meta.url), { type: 'module' });
    started.postMessage(text);
    return started;
  };
  const read: LineReader['read'] = (query, signal) =>
    new Promise((resolve, reject) => {
      const stop = (): void => {
        settle();
        close();
        reject(new Error(t('That pattern is too slow for this text. Try a simpler one.')));
      };
      const timer = setTimeout(stop, PATIENCE_MS);
      const settle = (): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', stop);
      };
      signal.addEventListener('abort', stop);
      worker ??= start();
      worker.onmessage = ({ data }: MessageEvent<Lines | null>) => {
        settle();
        if (data) resolve(data);
        else reject(new Error(t('That is not a valid pattern. Check its brackets and backslashes.')));
      };
      worker.postMessage(query);
    });
  return { read, close };
}
