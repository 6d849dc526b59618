import { readFileSync, statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { parseAmount } from '../lib/meter/amount';
import { readChatFile } from '../lib/note/chat-file';
import { writeNote } from '../lib/note/write-note';

const USAGE = 'Usage: npm run -s note -- FILE [--budget TOKENS]';
const MAX_FILE_MB = 100;

function readFile(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new Error(`There is no file at ${path}.`);
  if (stats.size > MAX_FILE_MB * 2 ** 20) throw new Error(`${path} is larger than the limit of ${MAX_FILE_MB} MB.`);
  return new TextDecoder().decode(readFileSync(path));
}

function main(): string {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { budget: { type: 'string', default: '8000' }, help: { type: 'boolean', short: 'h' } },
  });
  const [path] = positionals;
  if (values.help) return USAGE;
  if (path === undefined || positionals.length > 1) throw new Error(`Name one file.\n${USAGE}`);
  const budget = parseAmount(values.budget);
  if (!budget) throw new Error(`"${values.budget}" is not a budget. Give a number of tokens, such as 4000 or 4k.`);
  return writeNote({ messages: readChatFile(readFile(path)), budget }).text;
}

try {
  process.stdout.write(main());
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
