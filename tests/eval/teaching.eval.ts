import type { Row } from '../support/report';
import { READINGS } from './captures/readings';
import { withSavedFiles } from './captures/saved-files';

const PLACES = [0, 0.25, 0.5, 0.75, 1];
const TARGET = 'same turns and composer; at most 2% of words missed, 5% added';

/** A recipe is taught on one chat and used on others. */
const TRANSFERS = [
  ['chatgpt/dom-2026-03-code.html', 'chatgpt/dom-2026-03-5-pairs.html'],
  ['chatgpt/dom-2026-03-5-pairs.html', 'chatgpt/dom-2026-07-formatting.html'],
  ['gemini/page-tables-2026-07.html', 'gemini/reduced-one-turn-2026-11.html'],
];

function row(measure: string, marks): Row {
  const right = marks.filter(({ sameTurns, sameComposer }) => sameTurns && sameComposer).length;
  const [missed, added] = ['missed', 'added'].map((share) => Math.max(...marks.map((mark) => mark[share])));
  const percent = (share) => `${(share * 100).toFixed(1)}%`;
  return {
    measure,
    value: `${right} of ${marks.length} lessons; at worst ${percent(missed)} missed, ${percent(added)} added`,
    target: TARGET,
    met: right === marks.length && missed <= 0.02 && added <= 0.05,
  };
}

export default function teaching(shared: string): Promise<Row[]> {
  return withSavedFiles(shared, async (files, open) => {
    const taught = new Map();
    const markOn = async ({ site, body }, layouts) =>
      (await open(body)).evaluate(
        ([site, layouts]) => layouts.map((layout) => respool.mark(respool.sites[site], layout)),
        [site, layouts],
      );
    const rows: Row[] = [];
    for (const file of files.filter(({ name }) => name.endsWith('.html') && READINGS[name]?.turns.every(Boolean))) {
      const page = await open(file.body);
      const layouts = await page.evaluate(
        ([site, places]) => places.map((where) => respool.teach(respool.sites[site], where)),
        [file.site, PLACES],
      );
      taught.set(file.name, layouts);
      rows.push(row(file.name, await markOn(file, layouts)));
    }
    for (const [from, to] of TRANSFERS) {
      const other = files.find(({ name }) => name === to);
      if (other && taught.has(from)) rows.push(row(`${from}, used on ${to}`, await markOn(other, taught.get(from))));
    }
    return rows;
  });
}
