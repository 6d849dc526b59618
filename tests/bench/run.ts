import { execSync } from 'node:child_process';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { reportTopics } from '../support/report';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
const [peer] = positionals;

execSync('npm run -s build', { stdio: ['ignore', 'ignore', 'inherit'] });
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
await reportTopics(import.meta.dirname, '.bench.ts', values.only, { peer: peer && resolve(peer) });
