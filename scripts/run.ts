import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');

/** Runs a command line in the project's folder, and says whether it worked. The shell finds `npm.cmd` on Windows. */
export function attempt(command: string): boolean {
  return spawnSync(command, { cwd: ROOT, stdio: 'inherit', shell: true }).status === 0;
}

export function run(command: string): void {
  if (!attempt(command)) throw new Error(`"${command}" failed. Its output is above.`);
}

interface Locked {
  version: string;
  optional?: boolean;
  devOptional?: boolean;
}

function versionAt(folder: string): string | undefined {
  const manifest = join(ROOT, folder, 'package.json');
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')).version : undefined;
}

/** Installs the locked packages, unless they are all there already. */
export function installPackages(): void {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  const required = Object.entries<Locked>(packages).filter(
    ([folder, entry]) => folder && !entry.optional && !entry.devOptional,
  );
  if (required.every(([folder, { version }]) => versionAt(folder) === version)) return;
  console.log('Installing packages…');
  run('npm ci --include=dev --no-audit --no-fund');
}

/** Reports a failure as a sentence, without a stack trace. */
export async function main(task: () => Promise<void>): Promise<void> {
  try {
    await task();
  } catch (error) {
    console.error(`\n${(error as Error).message}`);
    process.exit(1);
  }
}
