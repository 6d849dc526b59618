import { browser } from 'wxt/browser';

export interface SessionMap<T> {
  get(key: string | number): Promise<T | undefined>;
  set(key: string | number, value: T): Promise<void>;
  delete(key: string | number): Promise<void>;
  values(): Promise<T[]>;
}

/** State that outlives the worker but never reaches the disk. Content scripts cannot read it. */
export function sessionMap<T>(name: string): SessionMap<T> {
  const area = (): typeof browser.storage.session => browser.storage.session;
  return {
    get: async (key) => (await area().get(`${name}:${key}`))[`${name}:${key}`] as T | undefined,
    set: (key, value) => area().set({ [`${name}:${key}`]: value }),
    delete: (key) => area().remove(`${name}:${key}`),
    values: async () =>
      Object.entries(await area().get(null)).flatMap(([key, value]) =>
        key.startsWith(`${name}:`) ? [value as T] : [],
      ),
  };
}
