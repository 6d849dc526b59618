import { createEstimator } from '../../lib/meter/estimator/estimate';
import { countTokens, estimateTokens } from '../../lib/meter/tokens';
import { examplesOf, FAMILIES, type Family, fitFamily } from '../../scripts/fit/model';
import { installReferences, loadTokenizer } from '../../scripts/fit/references';
import { languageOf, loadSamples, readCounts, reportedByClaude, type Sample } from '../../scripts/fit/samples';
import type { Row } from '../support/report';

interface Result {
  source: string;
  ours: number;
  o200k: number;
  quarter: number;
}

function errors(source: string, texts: string[], truth: number, estimate: (text: string) => number): Result {
  const error = (count) => Math.abs(texts.reduce((sum, text) => sum + count(text), 0) / truth - 1) * 100;
  return { source, ours: error(estimate), o200k: error(countTokens), quarter: error((text) => text.length / 4) };
}

function meanRow(measure: string, results: Result[], target?: number): Row {
  const mean = (key) => results.reduce((sum, result) => sum + result[key], 0) / results.length;
  const [ours, o200k, quarter] = ['ours', 'o200k', 'quarter'].map((key) => `${mean(key).toFixed(1)}%`);
  return {
    measure: `${measure} (${results.length})`,
    value: `${ours} (o200k ${o200k}, characters ÷ 4 ${quarter})`,
    ...(target && { target: `≤ ${target}%`, met: mean('ours') <= target }),
  };
}

function worstRow(measure: string, results: Result[]): Row {
  const over = results.filter(({ ours }) => ours > 15).sort((one, other) => other.ours - one.ours);
  const worst = (key) => `${Math.max(...results.map((result) => result[key])).toFixed(0)}%`;
  const names = over.map(({ source, ours }) => `; ${source} ${ours.toFixed(0)}%`).join('');
  const value = `${worst('ours')} (o200k ${worst('o200k')}, characters ÷ 4 ${worst('quarter')})${names}`;
  return { measure, value, target: '≤ 15%', met: over.length === 0 };
}

/** Each round refits without one human language, one programming language and one chat, and is scored on them. */
function heldOut(family: Family, samples: Sample[], declarations): Record<string, Result[]> {
  const tokenizer = loadTokenizer(FAMILIES[family].guide);
  const examples = examplesOf(family, samples, tokenizer);
  const sourcesOf = (topic) => [...new Set(samples.filter((one) => one.topic === topic).map((one) => one.source))];
  const sources = { chat: sourcesOf('chat'), code: sourcesOf('code') };
  const results = { chat: [], code: [], language: [], newText: [] };
  // A published tokenizer has counted other text in most languages, which is the case that its users meet.
  const otherText = examples.filter(({ sample }) => sample.topic !== 'language');
  const fromOtherText = !family.startsWith('claude') && createEstimator(fitFamily(family, otherText), tokenizer.guide);
  // Chinese goes last, in a round without a chat to score, because it takes the Chinese chats out with it.
  const last = (row) => +(row.bcp47 === 'zh');
  [...declarations]
    .sort((one, other) => last(one) - last(other))
    .forEach((row, round) => {
      const language = languageOf(row.bcp47);
      const out = [language, sources.chat[round], sources.code[round]];
      const kept = examples.filter(({ sample }) => !out.includes(sample.source) && sample.language !== language);
      const estimate = createEstimator(fitFamily(family, kept), tokenizer.guide);
      const truth = reportedByClaude(row)[family] ?? tokenizer.count(row.text);
      results.language.push({ ...errors(row.name, [row.text], truth, estimate), script: row.script });
      if (fromOtherText) results.newText.push(errors(row.name, [row.text], truth, fromOtherText));
      for (const topic of ['chat', 'code']) {
        const own = examples.filter(({ sample }) => sample.source === sources[topic][round]);
        const total = own.reduce((sum, example) => sum + example.truth, 0);
        const texts = own.map(({ sample }) => sample.text);
        if (own.length) results[topic].push(errors(sources[topic][round], texts, total, estimate));
      }
    });
  return results;
}

/** The shipped weights on passages that no fit has seen, against what OpenRouter billed. */
function billed(shared: string): Row[] {
  const models = [
    ['gemini', 'google/gemini-2.5-flash', 0],
    ['claude-old', 'anthropic/claude-sonnet-4.5', 7],
  ] as const;
  return models.map(([family, model, frame]) =>
    meanRow(
      `${family}: shipped weights against billed counts`,
      readCounts(shared, 'openrouter-reported').map(({ text, counts }) =>
        errors(model, [text], counts[model] - frame, (one) => estimateTokens(one, family)),
      ),
    ),
  );
}

export default async function measure(shared: string): Promise<Row[]> {
  installReferences();
  const samples = loadSamples(shared);
  const declarations = readCounts(shared, 'claude-udhr');
  const rows = (Object.keys(FAMILIES) as Family[]).flatMap((family) => {
    const { chat, code, language, newText } = heldOut(family, samples, declarations);
    return [
      meanRow(`${family}: unseen chats, mean error`, chat, 3),
      meanRow(`${family}: unseen programming languages`, code, 6),
      meanRow(`${family}: unseen human languages`, language, 6),
      meanRow(
        `${family}: of those, in Latin script`,
        language.filter(({ script }) => script === 'Latn'),
      ),
      ...(newText.length
        ? [meanRow(`${family}: the same texts, fitted on other text in those languages`, newText)]
        : []),
      worstRow(`${family}: worst`, [...chat, ...code, ...language]),
    ];
  });
  return [...rows, ...billed(shared)];
}
