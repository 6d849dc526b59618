export interface Gate {
  /** Resolves once something has come to wait here. */
  reached: Promise<void>;
  release(): void;
  pass(): Promise<void>;
}

/** A point at which the server waits for the test, so that no test depends on timing. */
export function gate(): Gate {
  const { promise: reached, resolve: arrive } = Promise.withResolvers<void>();
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  return {
    reached,
    release,
    pass() {
      arrive();
      return released;
    },
  };
}
