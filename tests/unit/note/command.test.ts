import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { readChatFile } from '../../../lib/note/chat-file';
import { writeNote } from '../../../lib/note/write-note';
import { llamaServer } from '../../fakes/openai-format';
import { startFake } from '../../fakes/server';
import { smallTalk } from '../../support/chats';

const json = JSON.stringify(
  smallTalk(20).map((content, index) => ({ role: index % 2 ? 'assistant' : 'user', content })),
);
const folder = mkdtempSync(join(tmpdir(), 'respool-note-'));
const file = join(folder, 'chat.json');
writeFileSync(file, `\ufeff${json}`);
afterAll(() => rmSync(folder, { recursive: true }));

const run = (...args: string[]) =>
  new Promise<{ failed: boolean; stdout: string; stderr: string }>((resolve) => {
    const script = join(import.meta.dirname, '../../../scripts/note.ts');
    execFile(process.execPath, ['--import', 'tsx', script, ...args], (error, stdout, stderr) =>
      resolve({ failed: Boolean(error), stdout, stderr }),
    );
  });

it('prints the note that the extension would write', async () => {
  expect(await run(file, '--budget', '2k')).toEqual({
    failed: false,
    stdout: writeNote({ messages: readChatFile(json), budget: 2000 }).text,
    stderr: '',
  });
});

it('names a missing file', async () => {
  expect(await run(join(folder, 'none.json'))).toMatchObject({
    failed: true,
    stdout: '',
    stderr: expect.stringContaining('no file'),
  });
});

it('uses a model, and does without one that fails', async () => {
  const fake = await startFake(llamaServer);
  const args = [file, '--budget', '2000', '--endpoint', fake.origin, '--model', 'tiny'];
  expect((await run(...args)).stdout).toContain('Written by a model');
  await fake.close();
  const { failed, stdout, stderr } = await run(file, '--endpoint', 'not an address', '--model', 'tiny');
  expect(failed).toBe(false);
  expect(stdout).toContain('Handoff note');
  expect(stderr).toContain('on the device instead');
});

it('reads roles in any case and content in parts', () => {
  const messages = readChatFile(
    '{"messages":[{"role":" USER","content":[{"type":"text","text":"a\\r\\nb"}]},{"role":"Tool","content":"c"}]}',
  );
  expect(messages).toMatchObject([
    { role: 'user', parts: [{ type: 'text', text: 'a\nb' }] },
    { role: 'tool', parts: [{ type: 'tool', text: 'c' }] },
  ]);
});

it.each([
  ['{', /not valid JSON/],
  ['[]', /no messages/],
  ['{"a":1}', /list of messages/],
  ['[{"role":"robot","content":"x"}]', /Message 1 has the role "robot"/],
  ['[{"role":"user"}]', /Message 1 needs "content"/],
])('explains what is wrong with %s', (text, message) => expect(() => readChatFile(text)).toThrow(message));
