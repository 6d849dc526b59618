import { useState } from 'preact/hooks';
import { errorText } from '../../lib/messaging/service';

/** Runs what a control asks for, and keeps what to tell the user: the text that it resolves with, or its error. */
export function useAction(): [{ text?: string; failed?: boolean }, (act: () => Promise<unknown>) => Promise<void>] {
  const [outcome, setOutcome] = useState({});
  const run = async (act: () => Promise<unknown>): Promise<void> => {
    setOutcome({});
    try {
      const text = await act();
      if (typeof text === 'string') setOutcome({ text });
    } catch (error) {
      setOutcome({ text: errorText(error), failed: true });
    }
  };
  return [outcome, run];
}
