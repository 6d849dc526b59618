/** Sites drop, rename and retype fields without notice, so every read of their data is total: it yields nothing, never throws. */
import { HistoryError } from './background-contract';
import type { SiteRequest } from './page-contract';

type Path = (string | number)[];

export function at(value: unknown, ...path: Path): unknown {
  let found = value;
  for (const key of path) {
    found = found && typeof found === 'object' && Object.hasOwn(found, key) ? Reflect.get(found, key) : undefined;
  }
  return found ?? undefined;
}

/** An empty string counts as absent. */
export function textAt(value: unknown, ...path: Path): string | undefined {
  const found = at(value, ...path);
  return (typeof found === 'string' && found) || undefined;
}

/** A positive number, which some protocols send as a string. */
export function numberAt(value: unknown, ...path: Path): number | undefined {
  const found = at(value, ...path);
  const number = typeof found === 'string' || typeof found === 'number' ? Number(found) : 0;
  return Number.isFinite(number) && number > 0 ? number : undefined;
}

/** A field that has gone is no `false`. */
export function flagAt(value: unknown, ...path: Path): boolean | undefined {
  const found = at(value, ...path);
  return typeof found === 'boolean' ? found : undefined;
}

export function idAt(value: unknown, ...path: Path): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'number' ? String(found) : textAt(found);
}

export function listAt(value: unknown, ...path: Path): unknown[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : [];
}

/** The entries of an object that serves as a map. */
export function entriesAt(value: unknown, ...path: Path): [string, unknown][] {
  const found = at(value, ...path);
  return found && typeof found === 'object' ? Object.entries(found) : [];
}

/** Milliseconds, from a date string or from seconds or milliseconds since the epoch. */
export function timeAt(value: unknown, ...path: Path): number | undefined {
  const number = numberAt(value, ...path);
  if (number) return Math.round(number < 1e11 ? number * 1000 : number);
  return Date.parse(textAt(value, ...path) ?? '') || undefined;
}

/** Undefined for anything but JSON, such as a challenge page. */
export function parseJson(body: string | undefined): unknown {
  try {
    return JSON.parse(body ?? '');
  } catch {
    return undefined;
  }
}

/** Text as it is, anything else as JSON. */
export function asText(value: unknown): string {
  try {
    return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  } catch {
    // Nested too deeply to print.
    return '';
  }
}

/** Refuses a body that is not the history that was asked for. */
export function ensure(readable: unknown): asserts readable {
  if (!readable) throw new HistoryError('unreadable');
}

export function jsonPost(path: string, body: unknown): SiteRequest {
  return { path, method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
}
