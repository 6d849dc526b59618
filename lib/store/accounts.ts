import { db } from './db';

interface AccountRow {
  key: string;
  /** The user's answer to the question about their plan. */
  plan: string;
}

export const accounts = db.table<AccountRow, string>('accounts');

export async function answeredPlan(site: string, account: string): Promise<string | undefined> {
  return (await accounts.get(`${site}/${account}`))?.plan;
}

export async function savePlan(site: string, account: string, plan: string): Promise<void> {
  await accounts.put({ key: `${site}/${account}`, plan });
}
