import { readFileSync, statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { parseAmount } from '../lib/meter/amount';
import { readChatFile } from '../lib/note/chat-file';
import { planCut } from '../lib/note/plan';
import type { ModelSummary, NoteRequest } from '../lib/note/request';
import { writeNote } from '../lib/note/write-note';

const USAGE = 'Usage: npm run -s note -- FILE [--budget TOKENS] [--endpoint URL --model ID]';
const MAX_FILE_MB = 100;

function readFile(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new Error(`There is no file at ${path}.`);
  if (stats.size > MAX_FILE_MB * 2 ** 20) throw new Error(`${path} is larger than the limit of ${MAX_FILE_MB} MB.`);
  return new TextDecoder().decode(readFileSync(path));
}

/** A model only improves the note, so its failure is reported and the note is written without it. */
async function modelSummary(request: NoteRequest, endpoint: string, model: string): Promise<ModelSummary | undefined> {
  const cut = planCut(request);
  if (!cut) return undefined;
  const { summarizeAt } = await import('../lib/summarizers/endpoint');
  try {
    return await summarizeAt(
      { endpoint, model, key: process.env.RESPOOL_API_KEY },
      request.messages.slice(0, cut),
      request.budget,
    );
  } catch (error) {
    console.error(`${(error as Error).message}\nThe note was written on the device instead.`);
    return undefined;
  }
}

async function main(): Promise<string> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      budget: { type: 'string', default: '8000' },
      endpoint: { type: 'string' },
      model: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const [path] = positionals;
  if (values.help) return USAGE;
  if (path === undefined || positionals.length > 1) throw new Error(`Name one file.\n${USAGE}`);
  const budget = parseAmount(values.budget);
  if (!budget)
    throw new Error(`"${values.budget}" is not a budget. Give a number of tokens above 0, such as 4000 or 4k.`);
  const { endpoint, model } = values;
  if (!endpoint !== !model) throw new Error(`Give both --endpoint and --model, or neither.\n${USAGE}`);
  const request = { messages: readChatFile(readFile(path)), budget };
  const summary = endpoint && model ? await modelSummary(request, endpoint, model) : undefined;
  const note = writeNote({ ...request, summary });
  if (summary && note.method !== 'model')
    console.error('The summary did not fit the budget. The note was written on the device instead.');
  return note.text;
}

try {
  process.stdout.write(await main());
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
