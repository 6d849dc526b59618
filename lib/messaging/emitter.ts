export interface Emitter<T> {
  on(listener: (value: T) => unknown, signal?: AbortSignal): void;
  emit(value: T): void;
}

/** An event within one script. Listeners run apart, so one feature's failure does not stop another's work. */
export function emitter<T = void>(): Emitter<T> {
  const listeners = new Set<(value: T) => unknown>();
  return {
    on(listener, signal) {
      listeners.add(listener);
      signal?.addEventListener('abort', () => listeners.delete(listener));
    },
    emit(value) {
      for (const listener of listeners) void Promise.resolve(value).then(listener);
    },
  };
}
