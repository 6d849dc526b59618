import { useEffect, useState } from 'preact/hooks';
import { onTableChange } from '../../lib/store/changes';

/** An import writes hundreds of times a second. */
const PAUSE_MS = 400;

/** Goes up when one of these tables changes, at most a few times a second. */
export function useRevision(tables: string[]): number {
  const [revision, setRevision] = useState(0);
  useEffect(() => {
    let pause: ReturnType<typeof setTimeout> | undefined;
    let changed = false;
    const flush = (): void => {
      pause = changed ? setTimeout(flush, PAUSE_MS) : undefined;
      if (changed) setRevision((old) => old + 1);
      changed = false;
    };
    const stop = onTableChange(tables, () => {
      changed = true;
      if (!pause) flush();
    });
    return () => {
      stop();
      clearTimeout(pause);
    };
  }, [String(tables)]);
  return revision;
}
