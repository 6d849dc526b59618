import { expect, it } from 'vitest';
import { bulkyItems } from '../../../lib/note/exact/bulky';
import { outlineOf } from '../../../lib/note/exact/outline';
import { writeNote } from '../../../lib/note/write-note';
import { chat, smallTalk } from '../../support/chats';
import { noteAfter, section } from './support';

const code = (version: string, functions = 4) =>
  Array.from({ length: functions }, (_, n) => `def step_${n}(room):\n    return price(room, "${version}", ${n})\n`)
    .join('\n')
    .trim();
const reply = (text: string, lead = 'Here is `rates.py`:') => `${lead}\n\n\`\`\`python\n${text}\n\`\`\``;
const log = (lines: number) =>
  Array.from(
    { length: lines },
    (_, n) => `2026-01-01 10:00:00 ${n === lines / 2 ? 'ERROR disk full on /var' : `INFO request ${n} served`}`,
  ).join('\n');

it.each(['Here is `rates.py`:', 'Here you go:'])('carries only the latest version, after "%s"', (lead) => {
  const note = noteAfter(['Write it.', reply(code('old'), lead), 'Change it.', reply(code('new'), lead)]);
  expect(note).toContain(code('new'));
  expect(note).not.toContain('"old"');
});

it('keeps a partial change beside the version that it changes', () => {
  const patch = '# ... rest of the file unchanged\ndef step_1(room):\n    return 0';
  const work = section(noteAfter(['Write it.', reply(code('base')), 'Fix step 1.', reply(patch)]), 'work');
  expect(work).toContain(code('base'));
  expect(work).toContain(`rates.py [later change]\n\`\`\`python\n${patch}`);
});

it('goes back to the version before one that was undone', () => {
  const note = noteAfter([
    'Write it.',
    reply(code('good')),
    'Change it.',
    reply(code('bad')),
    'Undo that.',
    'Reverted.',
  ]);
  expect(note).toContain(code('good'));
  expect(note).not.toContain('"bad"');
});

it('folds a file that does not fit to its signatures', () => {
  const work = section(noteAfter(['Write it.', reply(code('long', 400))]), 'work');
  expect(work).toContain('rates.py [outline only]');
  expect(work).toContain('def step_3(room):');
  expect(work).not.toContain('return');
});

it('carries the latest artifact, even from a recent turn', () => {
  const artifact = (text: string) => ({ parts: [{ type: 'code' as const, name: 'App', language: 'jsx', text }] });
  const { text } = writeNote({
    messages: chat('Build it.', artifact('<One />'), 'Again.', artifact('<Two />')),
    budget: 2000,
  });
  expect(text).toContain('<Two />');
  expect(text).not.toContain('<One />');
});

it.each([5, 10, 20])('previews a long log in at most %i KB, with its head, errors and tail', (previewKb) => {
  const messages = chat(`Why did it stop?\n\n${log(20_000)}`, 'The disk is full.', ...smallTalk(3));
  const material = section(writeNote({ messages, budget: 50_000, previewKb }).text, 'material');
  for (const line of ['request 0 served', 'ERROR disk full', 'request 19999 served']) expect(material).toContain(line);
  expect(material.length).toBeLessThan(previewKb * 1000 + 60);
  expect(material.length).toBeGreaterThan(previewKb * 700);
  const [item] = bulkyItems(messages);
  expect(item).toMatchObject({ text: log(20_000), messageId: 'm0' });
  expect(material).toContain(`id ${item?.id}`);
});

it('brings a short attachment along, and names the files to attach again', () => {
  const parts = [
    { type: 'file' as const, name: 'brief.txt', text: 'Check-in is at 15:00.' },
    { type: 'file' as const, name: 'big.log', text: log(5000) },
    { type: 'file' as const, name: 'plan.pdf' },
    { type: 'image' as const, name: 'lobby.png' },
  ];
  const note = writeNote({ messages: chat({ parts }, 'Got them.', ...smallTalk(5)), budget: 3000 });
  expect(note.text).toContain('Check-in is at 15:00.');
  expect(note.files).toEqual(['big.log', 'plan.pdf', 'lobby.png']);
  expect(section(note.text, 'files')).toBe('- big.log\n- plan.pdf\n- lobby.png');
});

it('caps its lists', () => {
  const parts = ['a', 'b', 'c'].map((name) => ({ type: 'file' as const, name }));
  const note = noteAfter([{ parts }, 'OK.'], { caps: { files: 1, links: 0, errors: 0 } });
  expect(section(note, 'files')).toBe('- c\n\n(2 more)');
});

it('outlines a data file by its first words, not by its opening bracket', () => {
  expect(outlineOf('{\n  "name": "heron",\n  "private": true\n}', false)).toEqual(['"name": "heron",']);
});
