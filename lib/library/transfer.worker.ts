import type { Recipe } from '../sites/taught/recipes';
import type { Layers } from '../store/settings';
import { writeBackup } from '../store/transfer/backup';
import { BadFile, type FileFault } from '../store/transfer/bad-file';
import { importExports } from '../store/transfer/import';
import { restoreBackup } from '../store/transfer/restore';

type Progress = (share: number) => void;

const JOBS = {
  backup: (_: File[], layers: Layers, onProgress: Progress, recipes?: Recipe[]) =>
    writeBackup(layers.stored, onProgress, recipes),
  restore: ([file]: File[], layers: Layers, onProgress: Progress) => restoreBackup(file as File, layers, onProgress),
  import: importExports,
};

export type Jobs = typeof JOBS;

export interface JobRequest {
  job: keyof Jobs;
  files: File[];
  layers: Layers;
  /** For a backup. */
  recipes?: Recipe[];
}

export type JobNews = { percent: number } | { result: unknown } | { fault: FileFault } | { error: string };

function tell(news: JobNews): void {
  self.postMessage(news);
}

self.onmessage = async ({ data: { job, files, layers, recipes } }: MessageEvent<JobRequest>) => {
  let told = 0;
  const onProgress: Progress = (share) => {
    const percent = Math.floor(share * 100);
    if (percent > told) tell({ percent });
    told = percent;
  };
  try {
    tell({ result: await JOBS[job](files, layers, onProgress, recipes) });
  } catch (error) {
    tell(error instanceof BadFile ? { fault: error.fault } : { error: String(error) });
  }
};
