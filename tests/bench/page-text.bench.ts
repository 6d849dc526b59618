import { launch } from '../browser/launch';
import { composerCases, pageLibrary } from '../page/library';
import { Replicas } from '../replicas/kit/server';
import type { Row } from '../support/report';

const MESSAGES = 1000;
const LENGTH = 100_000;
const EDITORS = [
  ['tiptap', ['literal-html']],
  ['tiptap', ['paragraphs']],
  ['quill', ['paragraphs']],
  ['plain Lexical', ['before-input']],
  ['textarea', ['value']],
] as const;

const PARAGRAPH = '<p>Some <b>words</b> about <code>a function</code>, and why it has to run first.</p>'.repeat(8);
const EXCHANGE = `<div data-message-author-role=user><div class=whitespace-pre-wrap>Why?</div></div>
  <div data-message-author-role=assistant><div class=markdown>${PARAGRAPH}<pre><code>run()</code></pre></div></div>`;

export default async function pageText(): Promise<Row[]> {
  const replicas = await Replicas.start();
  const browser = await launch(replicas, { extension: false });
  const rows: Row[] = [];
  try {
    const page = await browser.context.newPage();
    await page.setContent(`<!doctype html>${EXCHANGE.repeat(MESSAGES / 2)}`);
    await page.evaluate(pageLibrary());
    for (const [what, last, runs] of [
      ['the last 4', 4, 200],
      ['all', undefined, 5],
    ]) {
      const each = await page.evaluate(`{
        const layout = respool.findLayout(respool.sites.chatgpt.layouts);
        const started = performance.now();
        for (let run = 0; run < ${runs}; run++) respool.readTurns(layout, ${last});
        (performance.now() - started) / ${runs};
      }`);
      rows.push({ measure: `Read ${what} of ${MESSAGES} mounted messages`, value: `${each.toFixed(1)} ms` });
    }
    await page.evaluate(composerCases());
    for (const [kind, insert] of EDITORS) {
      const time = await page.evaluate(`cases.timeInsertion(${JSON.stringify({ kind, insert, length: LENGTH })})`);
      const measure = `Insert ${LENGTH.toLocaleString('en')} characters into ${kind} by ${insert}`;
      rows.push({ measure, value: time ? `${Math.round(time)} ms` : 'failed', target: '2 s', met: time < 2000 });
    }
  } finally {
    await browser.close();
    replicas.close();
  }
  return rows;
}
