import { pageLibrary } from '../page/library';
import { expect, test } from './fixtures';

const library = pageLibrary();

async function read(page, site, html, last = undefined) {
  await page.setContent(`<!doctype html>${html}`);
  await page.evaluate(library);
  return page.evaluate(`respool.readTurns(respool.findLayout(respool.sites.${site}.layouts), ${last})`);
}

const texts = ({ turns }) => turns.map(({ text }) => text);
const asked = (text) => `<div data-message-author-role=user><div class=whitespace-pre-wrap>${text}</div></div>`;
const answered = (html) => `<div data-message-author-role=assistant><div class=markdown>${html}</div></div>`;
const KATEX =
  '<span class=katex><math><mi>x</mi><annotation>x^2</annotation></math><span aria-hidden=true>x2</span></span>';

for (const [name, html, markdown] of [
  [
    'marks',
    '<p>a<b> bold </b>and <em>so</em>, <a href="https://a.test/">link</a></p>',
    'a **bold** and *so*, [link](https://a.test/)',
  ],
  ['inline code with a backtick', '<code>a`b</code>', '`` a`b ``'],
  [
    'nested lists',
    '<ol start=3><li><p>one</p><ul><li>deep</li></ul></li><li>two</li></ol>',
    '3. one\n   - deep\n4. two',
  ],
  [
    'a fence within code',
    '<pre><div>md<button>Copy</button></div><pre><code>```\n  a\n```</code></pre></pre>',
    '````md\n```\n  a\n```\n````',
  ],
  [
    'rows placed out of order',
    '<pre><div class=view-line style="top:20px">&nbsp;b</div><div class=view-line style="top:0px">a</div></pre>',
    '```\na\n b\n```',
  ],
  ['a table', '<table><tr><th>a|b<th>c<tr><td><td><b>d</b></table>', '| a\\|b | c |\n| --- | --- |\n|  | **d** |'],
  ['a formula', `<p>so ${KATEX}.</p><span class=katex-display>${KATEX}</span>`, 'so $x^2$.\n\n$$\nx^2\n$$'],
  ['labels for screen readers', '<h4 class=sr-only>Antwort: ja</h4><p>ja</p><svg><style>p{}</style></svg>', 'ja'],
]) {
  test(`reads ${name}`, async ({ page }) => {
    expect(texts(await read(page, 'chatgpt', asked('Q') + answered(html)))).toEqual(['Q', markdown]);
  });
}

test("keeps the spacing of the user's own words", async ({ page }) => {
  expect(texts(await read(page, 'chatgpt', asked('  a\n\n\n\tb  *c*')))).toEqual(['  a\n\n\n\tb  *c*']);
  const lines = [' def f(): ', '<br>', '     pass '].map((line) => `<p class=query-text-line>${line}</p>`).join('');
  expect(texts(await read(page, 'gemini', `<user-query>${lines}</user-query>`))).toEqual(['def f():\n\n    pass']);
});

test('a wrapper and its child count once, and a hidden page not at all', async ({ page }) => {
  const nested = `<div data-message-author-role=assistant style="display:contents">${answered('<div class=markdown>A</div>')}</div>`;
  const html = `<div style="display:none">${asked('old')}</div>${asked('Q')}${nested}`;
  expect(texts(await read(page, 'chatgpt', html))).toEqual(['Q', 'A']);
});

test('an open thinking panel is not the answer', async ({ page }) => {
  const html =
    '<model-response><model-thoughts><message-content>hm</message-content></model-thoughts><message-content id=message-content-id-r_1f>A</message-content></model-response>';
  expect((await read(page, 'gemini', html)).turns).toEqual([{ role: 'assistant', text: 'A', ids: ['r_1f'] }]);
});

test('questions without any answer are half a chat', async ({ page }) => {
  expect(await read(page, 'chatgpt', asked('Q') + asked('R'))).toMatchObject({ lopsided: true, whole: false });
  expect(await read(page, 'chatgpt', answered('A') + asked('Q') + asked('R') + asked('S'), 2)).toMatchObject({
    lopsided: false,
  });
});

test('only markup that proves it is whole, and never a cut of it', async ({ page }) => {
  const list =
    '<ol data-conversation-transcript><li data-message-role=user>Q<li data-message-role=assistant data-message-complete>A</ol>';
  expect(await read(page, 'chatgpt', list, 2)).toMatchObject({ whole: true, streaming: false });
  expect(await read(page, 'chatgpt', list, 1)).toMatchObject({ whole: false, turns: [{ text: 'A' }] });
  expect(await read(page, 'chatgpt', asked('Q') + answered('A'))).toMatchObject({ whole: false });
});

test("a first reply on Claude has no id, since its key is its question's", async ({ page }) => {
  const html =
    '<div data-perf-row=human data-turn-key=u1>Q</div><div data-perf-row=assistant data-turn-key=u1-hub-reply>A</div>';
  expect((await read(page, 'claude', html)).turns.map(({ ids }) => ids)).toEqual([['u1'], []]);
});

test('of the rows that Claude keeps at both ends of a chat, only the last run is read', async ({ page }) => {
  const row = (index) => `<div data-perf-row=${index % 2 ? 'assistant' : 'human'} data-index=${index}>${index}</div>`;
  for (const last of [undefined, 4]) {
    const snapshot = await read(page, 'claude', [0, 1, 2, 3, 31, 32, 33].map(row).join(''), last);
    expect([texts(snapshot), snapshot.afterGap]).toEqual([['31', '32', '33'], true]);
  }
  expect(texts(await read(page, 'claude', [0, 1, 2, 3].map(row).join('')))).toHaveLength(4);
});
