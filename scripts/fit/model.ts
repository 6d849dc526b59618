import { KINDS, SIGN_KINDS } from '../../lib/meter/estimator/characters';
import { type Fit, WEIGHT_SCALE } from '../../lib/meter/estimator/estimate';
import { describePiece, FEATURE, FEATURE_COUNT, features } from '../../lib/meter/estimator/features';
import { forEachPiece } from '../../lib/meter/tokenizer/pieces';
import type { Reference, Tokenizer } from './references';
import type { Sample } from './samples';
import { RidgeRegression, type Terms } from './solve';

/**
 * Claude's tokenizers are not published. Of those that are, Mistral 7B's tells best which words they keep whole.
 * `own` is how freely a script departs from its relatives: little where there is one text a script to learn from.
 */
export const FAMILIES = {
  'claude-old': { guide: 'mistral', composes: true, own: 0.1, penalty: 0.001 },
  'claude-new': { guide: 'mistral', composes: true, own: 0.1, penalty: 0.001 },
  gemini: { guide: 'gemma3', composes: false, own: 0.3, penalty: 0.003 },
  qwen: { guide: 'qwen3', composes: true, own: 0.3, penalty: 0.003 },
  deepseek: { guide: 'deepseek_v3', composes: false, own: 0.3, penalty: 0.003 },
} satisfies Record<string, { guide: Reference; composes: boolean; own: number; penalty: number }>;
export type Family = keyof typeof FAMILIES;

const CJK = ['Han', 'Hiragana', 'Katakana'];
const ALPHABETS = ['Latin', 'Cyrillic'];
const COUNTS: number[] = [FEATURE.piece, FEATURE.tokens, FEATURE.guided];

/**
 * A weight is a sum of shared parts: what all letters have in common, what related scripts do, and the script's own.
 * A script or language that the fit never saw thus gets the weights of its relatives. Larger scales are shrunk less.
 */
function partsOf(kind: string, feature: number, own: number): [name: string, scale: number][] {
  if (SIGN_KINDS.some((sign) => sign === kind)) return [[kind, 1]];
  // In alphabets the guide is the better witness: o200k's ranks favour other languages than most tokenizers do.
  const trust = ALPHABETS.includes(kind) && feature >= FEATURE.truncated ? 0.1 : 1;
  const parts: [string, number][] = [
    ['letters', 0.1],
    [kind, trust * (kind === 'Latin' ? 1 : own)],
  ];
  if (!ALPHABETS.includes(kind)) parts.push([CJK.includes(kind) ? 'CJK' : 'smaller scripts', 1]);
  else if (COUNTS.includes(feature)) parts.push(['alphabets', 10]);
  return parts;
}

export interface Example {
  sample: Sample;
  truth: number;
  /** Each feature's sum over the text's pieces, kind by kind. */
  sums: Float64Array;
}

/** The samples whose true count is known for this family. */
export function examplesOf(family: Family, samples: Sample[], tokenizer: Tokenizer): Example[] {
  return samples.flatMap((sample) => {
    const byClaude = family === 'claude-old' || family === 'claude-new';
    const truth = byClaude ? sample.claude?.[family] : tokenizer.count(sample.text);
    if (!truth || truth <= 20) return [];
    const sums = new Float64Array(KINDS.length * FEATURE_COUNT);
    forEachPiece(FAMILIES[family].composes ? sample.text.normalize() : sample.text, (piece) => {
      const row = describePiece(piece, tokenizer.guide) * FEATURE_COUNT;
      for (let at = 0; at < FEATURE_COUNT; at++) sums[row + at] = (sums[row + at] as number) + (features[at] as number);
    });
    return [{ sample, truth, sums }];
  });
}

/** Fits each text's relative difference from its o200k count. */
export function fitFamily(family: Family, examples: Example[]): Fit {
  const { composes, own, penalty } = FAMILIES[family];
  const cells = KINDS.flatMap((kind) =>
    Array.from({ length: FEATURE_COUNT }, (_, feature) =>
      partsOf(kind, feature, own).map(([name, scale]) => ({ name: `${name} ${feature}`, scale })),
    ),
  );
  const used = cells.filter((_, cell) => examples.some(({ sums }) => sums[cell])).flat();
  const columns = new Map([...new Set(used.map(({ name }) => name))].map((name, column) => [name, column]));
  const cellTerms = cells.map((parts) =>
    parts.flatMap(({ name, scale }): Terms => (columns.has(name) ? [[columns.get(name) as number, scale]] : [])),
  );
  const isTokens = (cell: number): boolean => cell % FEATURE_COUNT === FEATURE.tokens;

  const regression = new RidgeRegression(columns.size, penalty);
  for (const { truth, sums } of examples) {
    const values = new Float64Array(columns.size);
    let target = 1;
    sums.forEach((value, cell) => {
      if (isTokens(cell)) target -= value / truth;
      for (const [column, scale] of cellTerms[cell] as Terms) {
        values[column] = (values[column] as number) + (scale * value) / truth;
      }
    });
    const terms: Terms = [...values.entries()].filter(([, value]) => value !== 0);
    // Longer texts say more, up to a point.
    regression.observe(terms, target, Math.min(truth, 4000) / 500);
  }

  const solution = regression.solve();
  const flat = cellTerms.map((terms, cell) =>
    terms.reduce((weight, [column, scale]) => weight + scale * (solution[column] as number), +isTokens(cell)),
  );
  const rounded = flat.map((weight) => Math.round(weight * WEIGHT_SCALE));
  return { composes, weights: KINDS.map((_, row) => rounded.slice(row * FEATURE_COUNT, (row + 1) * FEATURE_COUNT)) };
}
