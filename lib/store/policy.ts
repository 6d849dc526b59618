/**
 * Chrome holds back managed storage until its own start-up is over, which takes from seconds to minutes.
 * Meanwhile the last policy that it gave stands in, so that no meter or handoff waits.
 */
import { browser } from 'wxt/browser';
import { checkPolicy, type Policy } from './policy-check';

export type { Policy };

type Given = Record<string, unknown>;

export const LAST_POLICY_KEY = 'lastPolicy';
const PATIENCE_MS = 100;

let hasAnswered = false;
let patience: Promise<void> | undefined;

/** Firefox rejects the read when no policy is installed. */
async function givenPolicy(): Promise<Given> {
  const given = await browser.storage.managed.get().catch(() => ({}));
  hasAnswered = true;
  return given;
}

/** Before the first answer there is taken to be none, unless an organisation installed Respool. */
async function lastPolicy(): Promise<Given | undefined> {
  const last = (await browser.storage.local.get(LAST_POLICY_KEY))[LAST_POLICY_KEY] as Given | undefined;
  return last ?? ((await browser.management.getSelf()).installType === 'admin' ? undefined : {});
}

async function standIn(given: Promise<Given>): Promise<Given> {
  patience ??= new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  await patience;
  return hasAnswered ? given : ((await lastPolicy()) ?? given);
}

export async function readPolicy(): Promise<Policy> {
  const given = givenPolicy();
  return checkPolicy(await Promise.race([given, standIn(given)]));
}

/** Keeps the stand-in current, and calls `changed` when the policy is not the one that was last given. */
export function watchPolicy(changed: () => void): void {
  const remember = async (): Promise<void> => {
    const given = await givenPolicy();
    if (JSON.stringify(given) === JSON.stringify(await lastPolicy())) return;
    changed();
    await browser.storage.local.set({ [LAST_POLICY_KEY]: given });
  };
  browser.storage.managed.onChanged.addListener(() => void remember());
  void remember();
}
