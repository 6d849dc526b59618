import { useCallback, useEffect, useState } from 'preact/hooks';

/** Loads a value now, whenever `keys` change, and on demand. The old value stays until the new one is there. */
export function useLoaded<T>(load: () => Promise<T>, keys: unknown[] = []): [T | undefined, () => Promise<void>] {
  const [value, setValue] = useState<T>();
  const reload = useCallback(async () => setValue(await load()), keys);
  useEffect(() => void reload(), [reload]);
  return [value, reload];
}
