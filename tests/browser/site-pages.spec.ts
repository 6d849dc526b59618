/** Each site's page module on its replica, without the rest of the extension. */
import { HOSTED_SITES } from '../../lib/sites/catalog';
import { pageLibrary } from '../page/library';
import { draft, expect, longChat, setDraft, startSending, test, visit, whenAnswered } from './fixtures';
import { LAYOUTS } from './layouts';

const library = pageLibrary();
const QUESTION = 'Show me a table';
const ANSWER =
  '## Sizes\n\nUse **this**, where $x^2$ holds:\n\n```py\ndef f():\n    return 1\n```\n\n| a | b |\n| --- | --- |\n| 1 | 2 |';
const NOTE = '# Note on <b>tags</b> & `code`\n\n\n- **kept**\n```py\n\tindent  here\n```\n日本語';
const NO_ANCHOR = ['perplexity'];
const NO_STREAMING_MARK = ['perplexity', 'mistral', 'copilot'];

const optional = HOSTED_SITES.filter(({ builtIn }) => !builtIn).map(({ id }) => ({ id, layout: 'current', name: id }));

async function open(page, id, target) {
  await visit(page, target);
  await page.evaluate(`${library};window.site = respool.sites.${id};0`);
}

const write = (page, verb, text) =>
  page.evaluate(([verb, text]) => respool[verb](site, text, new AbortController().signal), [verb, text]);
const snapshot = (page) => page.evaluate(() => respool.readTurns(respool.findLayout(site.layouts), 2));

for (const { id, layout, name } of [...LAYOUTS, ...optional]) {
  test(`${name}: the page is read in German as it was written`, async ({ page, replicas }) => {
    const replica = await replicas.site(id, { layout, locale: 'de' });
    const last = [
      { role: 'user', content: QUESTION },
      { role: 'assistant', content: ANSWER, thinking: 'Let me see' },
    ];
    await open(page, id, replica.seed([...longChat(30), ...last]));
    expect(await snapshot(page)).toMatchObject({
      turns: [{ text: QUESTION }, { text: ANSWER }],
      streaming: false,
      lopsided: false,
    });
    const anchored = await page.evaluate(() =>
      Boolean(respool.visibleMatch(respool.findLayout(site.layouts).anchor ?? 'none')),
    );
    expect(anchored).toBe(!NO_ANCHOR.includes(id));

    const reply = replica.nextReply('First words, and the rest.', { pauseAt: 12 });
    await startSending(page, 'Go on');
    await expect.poll(async () => (await snapshot(page)).turns[1].text).toContain('First words');
    expect((await snapshot(page)).streaming).toBe(!NO_STREAMING_MARK.includes(id));
    reply.release();
    await whenAnswered(page);
    expect((await snapshot(page)).streaming).toBe(false);
  });

  test(`${name}: a note goes in after a draft, comes out again, and is sent as written`, async ({ page, replicas }) => {
    const replica = await replicas.site(id, { layout, deadComposer: true });
    await open(page, id, replica.url());
    const long = Array(100).fill(NOTE).join('\n');
    for (const [before, text] of [
      ['my draft', NOTE],
      ['', long],
    ]) {
      await setDraft(page, before);
      expect(await write(page, 'insertText', text)).toBe(true);
      expect(await draft(page)).toBe(before ? `${before}\n\n${text}` : text);
      expect(await write(page, 'removeText', text)).toBe(true);
      expect(await draft(page)).toBe(before);
    }
    await write(page, 'insertText', NOTE);
    expect(replica.sent).toEqual([]);
    await startSending(page);
    await expect.poll(() => replica.sent).toMatchObject([{ text: NOTE, files: [] }]);
  });
}

for (const id of ['chatgpt', 'claude', 'gemini', 'perplexity', 'kimi']) {
  test(`${id}: a note arrives once in an editor that flattens, reverts or commits late`, async ({ page, replicas }) => {
    for (const fault of ['flatten', 'revert-foreign-nodes', 'commit-late']) {
      await open(page, id, (await replicas.site(id, { editorFaults: [fault], draft: 'saved' })).url());
      const inserted = await write(page, 'insertText', NOTE);
      expect([fault, inserted, await draft(page)]).toEqual([fault, true, `saved\n\n${NOTE}`]);
    }
  });
}
