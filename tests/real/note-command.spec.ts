import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { longTurns } from '../fakes/long-chat';
import { MODEL, startLlamaServer, startOllama } from './servers';
import { TINY_REPLY } from './tiny-model';

for (const [name, start] of [
  ['llama-server', startLlamaServer],
  ['Ollama', startOllama],
] as const) {
  test(`the note command uses ${name}, and does without once it has stopped`, async () => {
    const file = test.info().outputPath('chat.json');
    writeFileSync(file, JSON.stringify(longTurns(20_000)));
    const server = await start();
    const args = [file, '--budget', '4000', '--endpoint', server.origin, '--model', MODEL];
    const note = () => promisify(execFile)('npm', ['run', '-s', 'note', '--', ...args]);
    expect(await note().finally(server.stop)).toEqual({ stdout: expect.stringContaining(TINY_REPLY), stderr: '' });
    expect(server.log()).not.toMatch(/truncating|truncated = 1|exceeds the available/);
    expect(await note()).toEqual({
      stdout: expect.stringContaining('Respool §'),
      stderr: expect.stringContaining('is not running at that address'),
    });
  });
}
