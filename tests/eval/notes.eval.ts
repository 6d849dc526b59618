import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Row } from '../support/report';

const MEASURES = [
  { set: 'beam', budget: 4000, name: 'Facts kept', least: 75 },
  { set: 'rules', budget: 4000, name: 'Rules kept', least: 90 },
  { set: 'rules', budget: 8000, name: 'Rules kept', least: 90 },
  { set: 'zh', budget: 4000, name: 'Facts kept', least: 50 },
];
const MOST_STALE = 8;

/** Runs the data folder's own scorer on the command line's notes. */
export default async function evaluate(data: string): Promise<Row[]> {
  return MEASURES.flatMap(({ set, budget, name, least }) => {
    const args = [
      join(data, 'tools/retention.mjs'),
      '--sets',
      set,
      '--budget',
      String(budget),
      '--run',
      'npm run -s note --',
    ];
    const output = execFileSync(process.execPath, args, { cwd: join(import.meta.dirname, '../..'), encoding: 'utf8' });
    const [, kept, stale] = /, note ([\d.]+)%(?: \(stale ([\d.]+)%\))?/.exec(output) ?? [];
    if (kept === undefined) throw new Error(`The scorer gave no figure for ${set}: ${output}`);
    const baseline = Math.max(...Array.from(output.matchAll(/messages ([\d.]+)%/g), ([, share]) => Number(share)));
    const where = `${set}, ${budget} tokens`;
    const rows: Row[] = [
      {
        measure: `${name}, ${where}`,
        value: `${kept}% (best baseline ${baseline}%)`,
        target: `${least}%`,
        met: Number(kept) >= least,
      },
    ];
    if (stale)
      rows.push({
        measure: `Stale rules, ${where}`,
        value: `${stale}%`,
        target: `at most ${MOST_STALE}%`,
        met: Number(stale) <= MOST_STALE,
      });
    return rows;
  });
}
