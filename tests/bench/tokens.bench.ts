import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clearMergeCache, countTokens as library } from 'gpt-tokenizer/encoding/o200k_base';
import { createEstimator } from '../../lib/meter/estimator/estimate';
import { countPiece } from '../../lib/meter/tokenizer/merge';
import { sumOverPieces } from '../../lib/meter/tokenizer/pieces';
import { indexVocabulary } from '../../lib/meter/tokenizer/ranks';
import fits from '../../lib/meter/weights/fits.json';
import guides from '../../lib/meter/weights/guides.json';
import type { Row } from '../support/report';

function fastest(work: () => unknown): number {
  const times = Array.from({ length: 7 }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times);
}

/** Real prose and code: the documentation of the installed packages. */
function sampleText(): string {
  const packages = join(import.meta.dirname, '../../node_modules');
  return readdirSync(packages, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && readdirSync(join(packages, entry.name)).includes('README.md'))
    .map((entry) => readFileSync(join(packages, entry.name, 'README.md'), 'utf8').slice(0, 20_000))
    .join('\n')
    .slice(0, 1_000_000);
}

export default async function measure(): Promise<Row[]> {
  const text = sampleText();
  const guide = Uint8Array.fromBase64(guides.mistral);
  // Each run starts with no remembered words, as a fresh worker does.
  const count = (input) => sumOverPieces(countPiece)(input);
  const estimate = (input) => createEstimator(fits['claude-new'], guide)(input);
  const plain = fastest(() => count(text));
  const fitted = fastest(() => estimate(text));
  const peer = fastest(() => {
    clearMergeCache();
    library(text, { disallowedSpecial: new Set() });
  });
  const ratio = (measure, base) => ({
    measure,
    value: `${(fitted / base).toFixed(2)} (${fitted.toFixed(0)} ms against ${base.toFixed(0)} ms)`,
    target: '≤ 1.5',
    met: fitted / base <= 1.5,
  });
  const unbroken = (first, range, length) =>
    Array.from({ length }, (_, at) => String.fromCharCode(first + (((at * at) % 99_991) % range))).join('');
  const hard = { letters: unbroken(97, 26, 1e6), spaces: ' '.repeat(1e6), Chinese: unbroken(0x4e00, 5000, 333_333) };
  return [
    ratio(`Estimating ${count(text).toLocaleString('en')} tokens, relative to our plain count`, plain),
    ratio('The same, relative to gpt-tokenizer', peer),
    { measure: 'Unpacking and indexing the vocabulary under Node', value: `${fastest(indexVocabulary).toFixed(0)} ms` },
    ...Object.entries(hard).map(([name, line]) => ({
      measure: `Estimating an unbroken 1 MB line of ${name}`,
      value: `${fastest(() => estimate(line)).toFixed(0)} ms`,
    })),
  ];
}
