import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { examplesOf, FAMILIES, type Family, fitFamily } from './fit/model';
import { installReferences, loadTokenizer } from './fit/references';
import { loadSamples } from './fit/samples';

const shared = resolve(process.argv[2] ?? '../shared');
if (!existsSync(join(shared, 'corpus/token-counts'))) {
  console.error(`${shared} has no corpus/token-counts folder.\nUsage: npm run fit -- DATA_FOLDER`);
  process.exit(2);
}

installReferences();
const samples = loadSamples(shared);
const fits: Record<string, unknown> = {};
const guides: Record<string, string> = {};
for (const family of Object.keys(FAMILIES) as Family[]) {
  const { guide } = FAMILIES[family];
  const tokenizer = loadTokenizer(guide);
  const examples = examplesOf(family, samples, tokenizer);
  fits[family] = { guide, ...fitFamily(family, examples) };
  guides[guide] = Buffer.from(tokenizer.guide).toString('base64');
  console.log(`${family}: fitted on ${examples.length} texts`);
}
for (const [name, data] of Object.entries({ fits, guides })) {
  writeFileSync(join(import.meta.dirname, '../lib/meter/weights', `${name}.json`), `${JSON.stringify(data)}\n`);
}
console.log('If the weights changed, raise ESTIMATOR_VERSION in lib/meter/tokens.ts.');
