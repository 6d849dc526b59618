/** Three generations of tools write documents and files: `artifacts`, then `create_file`, then `Write` and `Edit`. */
import type { Part } from '../../conversation/model';
import { at, textAt } from '../json';

type Code = Extract<Part, { type: 'code' }>;

/** The latest version of each, by artifact id or file path. */
export type Documents = ReadonlyMap<string, Code>;

const WRITER = /^(artifacts?|create_file|str_replace|write|edit)$/i;

function firstText(input: unknown, ...names: string[]): string | undefined {
  return names.map((name) => textAt(input, name)).find(Boolean);
}

/** The document as this call leaves it. After an edit it is not counted, since the model holds only the edit. */
export function written(tool: string, input: unknown, documents: Documents): [key: string, Code] | undefined {
  const key = firstText(input, 'id', 'file_path', 'path', 'title');
  if (!key || !WRITER.test(tool)) return undefined;
  const before = documents.get(key);
  const whole = firstText(input, 'content', 'file_text');
  if (whole) {
    const name = before?.name ?? textAt(input, 'title') ?? key;
    const kind = textAt(input, 'type')?.match(/markdown|html|svg|mermaid/)?.[0];
    const language = textAt(input, 'language') ?? kind ?? before?.language ?? /\.(\w+)$/.exec(key)?.[1];
    return [key, { type: 'code', text: whole, name, language }];
  }
  const old = firstText(input, 'old_str', 'old_string');
  if (!old || !before?.text.includes(old)) return undefined;
  const replacement = (): string => firstText(input, 'new_str', 'new_string') ?? '';
  const text = at(input, 'replace_all')
    ? before.text.replaceAll(old, replacement)
    : before.text.replace(old, replacement);
  return [key, { ...before, text, counted: false }];
}
