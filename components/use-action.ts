import { useState } from 'preact/hooks';
import { errorText } from '../lib/messaging/service';

export interface Action<Input extends unknown[], Result> {
  /** Does nothing while an earlier run is under way. */
  run(...input: Input): Promise<void>;
  busy: boolean;
  result?: Result;
  error?: string;
}

/** The state of something that a press starts. */
export function useAction<Input extends unknown[], Result>(
  act: (...input: Input) => Promise<Result>,
): Action<Input, Result> {
  const [state, setState] = useState<Omit<Action<Input, Result>, 'run'>>({ busy: false });
  const run = async (...input: Input): Promise<void> => {
    if (state.busy) return;
    setState({ busy: true });
    try {
      setState({ busy: false, result: await act(...input) });
    } catch (error) {
      setState({ busy: false, error: errorText(error) });
    }
  };
  return { ...state, run };
}
