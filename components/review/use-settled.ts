import { useEffect, useState } from 'preact/hooks';
import { persistently } from '../../lib/messaging/client';
import { errorText } from '../../lib/messaging/service';

/** Loads at once, and again when `keys` have stopped changing for a moment. Late answers are dropped. */
export function useSettled<T>(load: () => Promise<T>, keys: unknown[], pauseMs: number): { value?: T; error?: string } {
  const [state, setState] = useState<{ value?: T; error?: string }>();
  useEffect(() => {
    let current = true;
    const run = async (): Promise<void> => {
      const next = await persistently(load).then(
        (value) => ({ value }),
        (error) => ({ error: errorText(error) }),
      );
      if (current) setState(next);
    };
    const timer = setTimeout(run, state ? pauseMs : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, keys);
  return state ?? {};
}
