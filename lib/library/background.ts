import type { Service } from '../messaging/service';
import { onTableChange } from '../store/changes';
import { sessionMap } from '../store/session';
import { pickerDoorService, pickerService } from './picker-service';
import { catchUp, libraryService, sweep } from './service';

export const libraryServices: Service[] = [libraryService, pickerDoorService, pickerService];

/** The meter's reading, which wakes the worker and causes most writes, goes first. */
const DELAY_MS = 1500;
const SWEEP_EVERY_MS = 6 * 3_600_000;

const sweeps = sessionMap<number>('sweep');

async function tidyUp(): Promise<void> {
  if (Date.now() - ((await sweeps.get('last')) ?? 0) > SWEEP_EVERY_MS) {
    await sweep();
    await sweeps.set('last', Date.now());
  }
  await catchUp();
}

/** Keeps the index up to date and expires old transcripts, whenever the worker is awake anyway. */
export function startLibrary(): void {
  let waiting = false;
  const soon = (): void => {
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      void tidyUp();
    }, DELAY_MS);
  };
  onTableChange(['unindexed'], soon);
  soon();
}
