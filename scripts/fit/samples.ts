import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { translatedSentences } from './references';

export interface Sample {
  topic: 'chat' | 'code' | 'language' | 'interface' | 'data';
  /** The chat, programming language or human language. A source is left out of a fit as a whole. */
  source: string;
  /** The human language, where a text of another topic has to leave the fit along with it. */
  language?: string;
  text: string;
  claude?: { 'claude-old': number; 'claude-new': number };
}

interface Reported {
  text: string;
  counts: Record<string, number>;
  [field: string]: unknown;
}

export function readCounts(shared: string, name: string): Reported[] {
  const lines = readFileSync(join(shared, 'corpus/token-counts', `${name}.jsonl`), 'utf8').trim();
  return lines.split('\n').map((line) => JSON.parse(line));
}

/** Anthropic's counts, less the frame of one user message. */
export function reportedByClaude({ counts }: Reported): Sample['claude'] {
  return {
    'claude-old': (counts['claude-opus-4-5'] as number) - 7,
    'claude-new': (counts['claude-opus-4-7'] as number) - 11,
  };
}

export const languageOf = (tag: unknown): string => String(tag).replace(/-.*/, '');

const PASSAGE = 1200;

function interfacePassages(): Sample[] {
  return translatedSentences().flatMap(([locale, sentences]) => {
    const passages: Sample[] = [];
    let text = '';
    sentences.forEach((sentence, index) => {
      text += sentence.normalize() + (index % 3 ? ' ' : '\n');
      if (Buffer.byteLength(text) < PASSAGE && index < sentences.length - 1) return;
      passages.push({ topic: 'interface', source: languageOf(locale), text });
      text = '';
    });
    return passages;
  });
}

/** What people paste that is no language: encoded bytes, emoji, rules and indentation. */
function oddities(): Sample[] {
  const lines = (line: (bytes: Buffer, index: number) => string): string =>
    Array.from({ length: 40 }, (_, index) => line(createHash('sha256').update(`${index}`).digest(), index)).join('\n');
  return [
    lines((bytes) => bytes.toString('base64')),
    lines((bytes) => bytes.toString('hex')),
    lines((bytes) => [...bytes.subarray(0, 6)].map((byte) => String.fromCodePoint(0x1f400 + byte)).join(' ')),
    lines((_, index) => `${' '.repeat(index)}${'-=*#─'.charAt(index % 5).repeat(2 * index)}`),
  ].map((text, index) => ({ topic: 'data', source: `generated-${index}`, text }));
}

/** Every text that a fit may use. The published tokenizers count them all; Claude's counts exist for some. */
export function loadSamples(shared: string): Sample[] {
  const tags = new Map(readCounts(shared, 'claude-udhr').map((row) => [`udhr-${row.f}`, languageOf(row.bcp47)]));
  const computed = readCounts(shared, 'claude-computed').map(({ kind, text, counts }, index): Sample => {
    const sample = { source: String(kind), text, claude: counts as Sample['claude'] };
    const tag = tags.get(sample.source);
    if (tag) return { ...sample, topic: 'language', source: tag };
    if (kind === 'crosswoz') return { ...sample, topic: 'chat', source: `crosswoz-${index % 4}`, language: 'zh' };
    return { ...sample, topic: kind === 'table' || kind === 'json' ? 'data' : 'chat' };
  });
  const code = readCounts(shared, 'claude-multipl-e').map(
    (row): Sample => ({ topic: 'code', source: String(row.name), text: row.text, claude: reportedByClaude(row) }),
  );
  return [...computed, ...code, ...interfacePassages(), ...oddities()];
}
