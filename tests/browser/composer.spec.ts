import { composerCases } from '../page/library';
import { launchFirefox } from './firefox';
import { expect, test } from './fixtures';

const library = composerCases();

/** The editor, the methods in order, and a method that writes the draft. Some lists open with one that fails. */
const ROUND_TRIPS = [
  ['tiptap', ['value', 'literal-html', 'paragraphs'], 'paragraphs'],
  ['tiptap', ['insert-text', 'by-line', 'paragraphs'], 'paragraphs'],
  ['tiptap', ['paste', 'paragraphs'], 'paragraphs'],
  ['quill', ['by-line', 'paragraphs'], 'paragraphs'],
  ['plain Lexical', ['insert-text', 'by-line', 'before-input'], 'before-input'],
  ['rich Lexical', ['paste', 'before-input'], 'before-input'],
  ['textarea', ['value'], 'value'],
] as const;

const DRAFTS_AND_LENGTHS = [
  ['', 0],
  ['my\n draft', 0],
  ['draft', 100_000],
];

const MISHAPS = {
  'a dead composer comes first': [true, 'note', ''],
  'the composer mounts late': [true, 'note'],
  'a loading screen covers the composer': [true, 'note'],
  'the composer is replaced after the text went in': [true, 'note'],
  'a saved draft is restored over the text': [true, 'saved draft\n\nnote'],
  'the editor commits late': [true, 'note'],
  'the field cuts the text short': [false, 'draft'],
  'the text is there already': [true, 'one\ntwo'],
  'the draft merely begins like the text': [true, 'notebook\n\nnote'],
  'the user wrote on before Undo': [true, 'before\n\nafter'],
  'the user edited the text before Undo': [false, 'the edited note'],
  'the wait is called off': [false],
};

/** `browser` opens tabs: Playwright's context and Puppeteer's browser both do. */
async function run(browser, expression: string) {
  const tab = await browser.newPage();
  await tab.setContent('<!doctype html><body>');
  await tab.evaluate(`${library};0`);
  const result = await tab.evaluate(expression);
  await tab.close();
  return result;
}

function writerTests(name: string, test) {
  for (const [kind, insert, draftBy] of ROUND_TRIPS) {
    test(`${name}: ${kind} takes text exactly by ${insert.join(', ')}, and gives it back`, async ({ tabs }) => {
      for (const [draft, length] of DRAFTS_AND_LENGTHS) {
        const outcome = await run(tabs, `cases.roundTrip(${JSON.stringify({ kind, insert, draft, draftBy, length })})`);
        expect(outcome).toEqual({
          inserted: true,
          withText: `${draft && `${draft}\n\n`}<text>`,
          removed: true,
          left: draft,
        });
      }
    });
  }
  for (const [mishap, expected] of Object.entries(MISHAPS)) {
    test(`${name}: ${mishap}`, async ({ tabs }) => {
      expect(await run(tabs, `cases.mishaps[${JSON.stringify(mishap)}]()`)).toEqual(expected);
    });
  }
}

writerTests('Chromium', test.extend({ tabs: ({ context }, use) => use(context) }));

writerTests(
  'Firefox',
  test.extend({
    tabs: [
      async ({ server }, use) => {
        const firefox = await launchFirefox(server);
        await use(firefox);
        await firefox.close();
      },
      { scope: 'worker' },
    ],
  }),
);
