/**
 * Chrome holds back managed storage until its own start-up is over, which takes from seconds to minutes.
 * Meanwhile the last policy that it gave stands in, so that no meter or handoff waits.
 */
import { browser } from 'wxt/browser';
import { checkPolicy, type Policy } from './policy-check';

export type { Policy };

type Given = Record<string, unknown>;

const LAST_POLICY_KEY = 'lastPolicy';
const PATIENCE_MS = 100;

let hasAnswered = false;
let patience: Promise<void> | undefined;

/** Firefox rejects the read when no policy is installed. */
async function givenPolicy(): Promise<Given> {
  const given = await browser.storage.managed.get().catch(() => ({}));
  hasAnswered = true;
  return given;
}

async function lastPolicy(): Promise<Given | undefined> {
  return (await browser.storage.local.get(LAST_POLICY_KEY))[LAST_POLICY_KEY] as Given | undefined;
}

async function standIn(given: Promise<Given>): Promise<Given> {
  patience ??= new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  await patience;
  if (hasAnswered) return given;
  // An organisation that installs Respool has its policy hold from the first moment.
  return (await lastPolicy()) ?? ((await browser.management.getSelf()).installType === 'admin' ? given : {});
}

export async function readPolicy(): Promise<Policy> {
  const given = givenPolicy();
  return checkPolicy(await Promise.race([given, standIn(given)]));
}

/** Keeps the stand-in current, and calls `changed` when the policy is not the one that was last given. */
export function watchPolicy(changed: () => void): void {
  const remember = async (): Promise<void> => {
    const [given, last] = [await givenPolicy(), await lastPolicy()];
    const differs = JSON.stringify(given) !== JSON.stringify(last ?? {});
    if (differs) changed();
    if (differs || !last) await browser.storage.local.set({ [LAST_POLICY_KEY]: given });
  };
  browser.storage.managed.onChanged.addListener(() => void remember());
  void remember();
}
