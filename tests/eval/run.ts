import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { reportTopics } from '../support/report';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
const data = resolve(positionals[0] ?? '../shared');

if (!['captures', 'corpus'].every((name) => existsSync(join(data, name)))) {
  console.error(
    `${data} has no captures/ and corpus/ folders.\nUsage: npm run eval -- DATA_FOLDER [--only TOPIC,TOPIC]`,
  );
  process.exit(2);
}
await reportTopics(import.meta.dirname, '.eval.ts', values.only, data);
