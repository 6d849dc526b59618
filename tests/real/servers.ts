import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { condaProgram, freePort, scratchFolder, serve } from './programs';
import { type TinyModel, writeTinyModel } from './tiny-model';

export const MODEL = 'tiny';

export const installLlamaServer = () => condaProgram('llama.cpp', '9222', 'llama-server');
export const installOllama = () => condaProgram('ollama', '0.24.0', 'ollama');

function folderWithModel(model: TinyModel) {
  const folder = scratchFolder();
  writeTinyModel(join(folder, 'tiny.gguf'), model);
  return folder;
}

/** llama-server with its web UI, on a free loopback port. Gives `{origin, log(), stop()}`. */
export async function startLlamaServer({
  window = 4096,
  args = [],
  ...model
}: TinyModel & { window?: number; args?: string[] } = {}) {
  const port = await freePort();
  const usual = `-m tiny.gguf --alias ${MODEL} -c ${window} -np 1 -t 1 --host 127.0.0.1 --port ${port} --offline`;
  return serve(installLlamaServer(), [...usual.split(' '), ...args], `http://127.0.0.1:${port}/health`, {
    cwd: folderWithModel(model),
  });
}

/** Ollama, likewise. As installed, it refuses extensions. */
export async function startOllama({
  allowExtensions = true,
  ...model
}: TinyModel & { allowExtensions?: boolean } = {}) {
  const [program, cwd, host] = [installOllama(), folderWithModel(model), `127.0.0.1:${await freePort()}`];
  const env = {
    PATH: process.env.PATH,
    // It writes a key of its own under HOME.
    HOME: cwd,
    OLLAMA_HOST: host,
    OLLAMA_MODELS: join(cwd, 'models'),
    OLLAMA_NO_CLOUD: '1',
    OLLAMA_ORIGINS: allowExtensions ? 'chrome-extension://*,moz-extension://*' : '',
  };
  const server = await serve(program, ['serve'], `http://${host}/api/version`, { cwd, env });
  // More threads than free cores make a model this small far slower.
  writeFileSync(join(cwd, 'Modelfile'), 'FROM ./tiny.gguf\nPARAMETER num_thread 1\n');
  await promisify(execFile)(program, ['create', MODEL, '-f', 'Modelfile'], { cwd, env }).catch(async (error) => {
    await server.stop();
    throw error;
  });
  return server;
}
