import { useEffect, useState } from 'preact/hooks';

/** The latest result of `load`, which runs again when `inputs` change. A failure is thrown to the nearest boundary. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[]): T | undefined {
  const [outcome, setOutcome] = useState<{ value?: T; error?: unknown }>({});
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setOutcome({ value }),
      (error: unknown) => current && setOutcome({ error }),
    );
    return () => {
      current = false;
    };
  }, inputs);
  if (outcome.error) throw outcome.error;
  return outcome.value;
}
