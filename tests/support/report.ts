import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export interface Row {
  measure: string;
  value: string;
  target?: string;
  met?: boolean;
}

/** Runs each `<topic><suffix>` module of a folder and prints its rows as a Markdown table. A missed target fails the run. */
export async function reportTopics(folder: string, suffix: string, only: string | undefined, input: unknown) {
  const all = readdirSync(folder)
    .filter((name) => name.endsWith(suffix))
    .map((name) => name.slice(0, -suffix.length));
  const topics = only?.split(',').map((topic) => topic.trim().toLowerCase()) ?? all;
  const unknown = topics.find((topic) => !all.includes(topic));
  if (unknown !== undefined) {
    console.error(`There is no topic "${unknown}". Choose from: ${all.join(', ')}.`);
    process.exit(2);
  }
  for (const topic of topics) {
    const { default: measure } = await import(pathToFileURL(join(folder, topic + suffix)).href);
    const rows: Row[] = await measure(input);
    console.log(`\n## ${topic}\n\n| Measure | Result | Target | |\n| --- | --- | --- | --- |`);
    for (const { measure, value, target = '', met } of rows) {
      console.log(`| ${measure} | ${value} | ${target} | ${met === undefined ? '' : met ? 'met' : 'MISSED'} |`);
    }
    if (rows.some((row) => row.met === false)) process.exitCode = 1;
  }
}
