/** Provider settings and keys live in the extension's own database, which no content script can open. */
import { browser } from 'wxt/browser';
import { hostPattern } from '../../sites/catalog';
import { db } from '../../store/db';
import { readPolicy } from '../../store/policy';
import type { Connection, ModelInfo } from '../client';
import { SummarizerError } from '../errors';
import type { ProviderId } from '../providers';
import { type Choices, DEFAULT_CHOICES, isAllowed } from './choices';

export interface Summarizer {
  connection: Connection;
  model: ModelInfo;
}

export const savedSummarizers = db.table<Summarizer & { id: ProviderId }, ProviderId>('secrets');
const choiceRows = db.table<{ id: string; choices: Partial<Choices> }, string>('secrets');

export async function loadChoices(): Promise<Choices> {
  return { ...DEFAULT_CHOICES, ...(await choiceRows.get('choices'))?.choices };
}

/** Only what differs from the defaults is kept, so that better default instructions reach those who use them. */
export async function updateChoices(change: (old: Choices) => Partial<Choices>): Promise<void> {
  await db.transaction('rw', choiceRows, async () => {
    const old = await loadChoices();
    const own = Object.entries({ ...old, ...change(old) }).filter(
      ([name, value]) => value !== DEFAULT_CHOICES[name as keyof Choices],
    );
    await choiceRows.put({ id: 'choices', choices: Object.fromEntries(own) });
  });
}

/** Undefined for the on-device summarizer, which also stands in for one that the organisation has ruled out. */
export async function chosenSummarizer(): Promise<Summarizer | undefined> {
  const { summarizer } = await loadChoices();
  const saved = summarizer === 'on-device' ? undefined : await savedSummarizers.get(summarizer);
  return saved && isAllowed(saved.connection, await readPolicy()) ? saved : undefined;
}

/** A grant can be withdrawn at any time, and that has to stop the requests. */
export async function requireAccess({ provider, address }: Connection): Promise<void> {
  if (provider === 'built-in') return;
  const held = [hostPattern(address), `${new URL(address).origin}/*`].map((origin) =>
    browser.permissions.contains({ origins: [origin] }).catch(() => false),
  );
  if (!(await Promise.all(held)).includes(true)) throw new SummarizerError('no-access', provider);
}
