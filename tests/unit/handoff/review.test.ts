import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { closingRequest, withoutAsking } from '../../../lib/handoff/ask';
import { asSentNote } from '../../../lib/handoff/opening';
import { carryEdits } from '../../../lib/handoff/review/carry-edits';
import { findTurns } from '../../../lib/handoff/review/turns';
import { parseNote } from '../../../lib/note/parse-note';
import { askRequest } from '../../../lib/note/prompts';
import { writeNote } from '../../../lib/note/write-note';
import { turns } from '../library/library';

const CHAT = ['I am building Heron, a billing tool.', 'Understood.', 'Is the parser done?', 'Yes, it is finished.'];
const NOTE = writeNote({ messages: turns(CHAT), budget: 2000, pins: ['Port 8080'] }).text;
const REQUEST = askRequest({ messages: turns(CHAT), budget: 8000 });
const said = (messages) => messages.map(({ parts }) => parts[0].text);

test('a sent note is known behind a long draft, and without its first line', () => {
  const draft = 'A long draft of mine.\n'.repeat(200).trim();
  expect(parseNote(asSentNote(`${draft}\n\n${NOTE}`, NOTE))).toMatchObject({ pins: ['Port 8080'], draft });
  expect(asSentNote(NOTE.slice(NOTE.indexOf('\n') + 1), NOTE)).toBe(NOTE);
});

test('a few of its words, or another note, are not the note', () => {
  expect(asSentNote('Heron billing', NOTE)).toBeUndefined();
  expect(asSentNote(NOTE.replace('§4', '§6'), NOTE)).toBeUndefined();
});

test('the newest whole answer is the summary, and no request or answer stays in the chat', () => {
  const messages = turns([...CHAT, REQUEST, 'First.', 'More?', 'No.', REQUEST, 'Second.', REQUEST, 'Sorry, I cannot.']);
  const result = withoutAsking(messages);
  expect(said(result.messages)).toEqual([...CHAT, 'More?', 'No.']);
  expect(result.answer).toEqual({ text: 'Second.', covers: 6 });
  expect(closingRequest(messages)).toMatchObject({ summarized: false });
  expect(closingRequest(messages.slice(0, -2))).toMatchObject({ summarized: true });
  expect(closingRequest(messages.slice(0, -1))).toBeUndefined();
});

test('words beside a request keep their backslashes, and a request that the site escaped is still known', () => {
  const typed = String.raw`Does \d\.\d match?`;
  const beside = (text) => said(withoutAsking(turns([...CHAT, text, 'Summary.'])).messages).slice(CHAT.length);
  expect(beside(`${typed}\n\n${REQUEST}`)).toEqual([typed]);
  expect(beside(REQUEST.replaceAll('.', String.raw`\.`))).toEqual([]);
});

test('an answer that was stopped is no summary', () => {
  const messages = turns([...CHAT, REQUEST, 'The goal is']);
  messages.at(-1).unfinished = true;
  expect(withoutAsking(messages)).toEqual({ messages: messages.slice(0, 4) });
});

test('lines around the note and a changed close are carried into a rewrite', () => {
  const rewritten = writeNote({ messages: turns(CHAT), budget: 2000, next: 'Refunds' }).text;
  const edit = (note) => `Hello!\n\n${note.replace(/Confirm briefly.*/, 'Answer with a haiku.')}\n\nMy question`;
  expect(carryEdits(NOTE, edit(NOTE), rewritten)).toEqual({ text: edit(rewritten), lost: [] });
});

test('a change to a line that the rewrite has replaced is named as lost', () => {
  const [written, edited, rewritten] = ['The parser is done.', 'The parser is half done.', 'The lexer is done.'].map(
    (line) => `## § Where we stopped\n${line}`,
  );
  const lost = [{ change: 'added', line: 'The parser is half done.' }];
  expect(carryEdits(written, edited, rewritten)).toEqual({ text: rewritten, lost });
});

test('an added line is always either in the rewrite or named as lost', async () => {
  const lines = fc.array(fc.constantFrom('alpha one', 'beta two', 'gamma three', '}', '', 'delta four'));
  const property = fc.property(lines, lines, fc.nat(), (written, rewritten, at) => {
    const edited = written.toSpliced(at % (written.length + 1), 0, 'my own line');
    const { text, lost } = carryEdits(written.join('\n'), edited.join('\n'), rewritten.join('\n'));
    expect(text.split('my own line').length - 1 + lost.filter(({ change }) => change === 'added').length).toBe(1);
  });
  await fc.assert(property, { seed: 1 });
});

test('a message is found by its words or its number, however they are typed', () => {
  const messages = turns(Array.from({ length: 1500 }, (_, index) => (index === 6 ? 'The Parser' : 'Hello')));
  const numbers = (query) => findTurns(messages, query).map(({ number }) => number);
  expect(numbers(' parser ')).toEqual([7]);
  for (const query of ['1200', '1,200', '#1200', '1 200']) expect(numbers(query)).toEqual([1200]);
  expect(numbers('9999')).toEqual([]);
  expect(numbers('').slice(0, 2)).toEqual([1500, 1499]);
});
