import type { TokenFamily } from '../meter/limits';
import { ESTIMATOR_VERSION } from '../meter/tokens';
import { db } from './db';

/** The tokens of each part's text, by the message's content hash. */
export type Counts = Map<string, number[]>;

interface CountRow {
  chat: string;
  estimator: number;
  family: TokenFamily;
  counts: Counts;
}

const rows = db.table<CountRow, string>('counts');

export async function loadCounts(chat: string, family: TokenFamily): Promise<Counts> {
  const row = await rows.get(chat);
  return row?.estimator === ESTIMATOR_VERSION && row.family === family ? row.counts : new Map();
}

export async function saveCounts(chat: string, family: TokenFamily, counts: Counts): Promise<void> {
  await rows.put({ chat, estimator: ESTIMATOR_VERSION, family, counts });
}
