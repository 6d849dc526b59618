/** Installing and running real programs for a test. */
import { type SpawnOptions, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Where programs are installed. */
export const CACHE = resolve(process.env.RESPOOL_REAL_CACHE || join(import.meta.dirname, '../../.cache'));

/** The path of a conda-forge package's program, installed first if need be. */
export function condaProgram(name: string, version: string, program: string): string {
  const prefix = join(CACHE, `${name}-${version}`);
  const path = join(prefix, 'bin', program);
  if (existsSync(path)) return path;
  mkdirSync(CACHE, { recursive: true });
  const spec = `${name}=${version}${process.platform === 'linux' ? '=cpu*' : ''}`;
  console.log(`Installing ${name} ${version} from conda-forge into ${prefix}`);
  const { error, status } = spawnSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', spec], {
    stdio: 'inherit',
  });
  if (error) {
    throw new Error(
      `These tests install ${name} with micromamba, which is not on the PATH. Install it and run them again.`,
    );
  }
  if (status !== 0) throw new Error(`micromamba could not install ${spec}. Its own message is above.`);
  return path;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'respool-real-'));

/** Runs a server until `ready` answers 200. `stop` ends it and removes `cwd`, which is a scratch folder. */
export async function serve(program: string, args: string[], ready: string, options: SpawnOptions & { cwd: string }) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (log += data));
  const stop = async () => {
    child.kill();
    await exited;
    rmSync(options.cwd, { recursive: true, force: true });
  };
  for (const deadline = Date.now() + 120_000; !(await fetch(ready).catch(() => undefined))?.ok; await sleep(100)) {
    if (child.exitCode === null && child.signalCode === null && Date.now() < deadline) continue;
    await stop();
    throw new Error(`${program} did not start:\n${log.slice(-2000)}`);
  }
  return { origin: new URL(ready).origin, log: () => log, stop };
}
