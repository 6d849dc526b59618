import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The files of a browser profile that hold this text, as typed or as an index would fold it. */
export function filesHolding(profile: string, text: string): string[] {
  const holds = (bytes: Buffer) =>
    [text, text.toLowerCase()].some((form) =>
      ['utf8', 'utf16le'].some((encoding) => bytes.includes(form, 0, encoding)),
    );
  return readdirSync(profile, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => holds(readFileSync(path)));
}
