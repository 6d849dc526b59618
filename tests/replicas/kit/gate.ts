export interface Gate {
  /** Resolves once something has come to wait here. */
  reached: Promise<void>;
  release(): void;
  pass(): Promise<void>;
}

/** A point at which the server waits for the test, so that no test depends on timing. */
export function gate(): Gate {
  let arrive: () => void;
  let release: () => void;
  const reached = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  return {
    reached,
    release,
    pass() {
      arrive();
      return released;
    },
  };
}
