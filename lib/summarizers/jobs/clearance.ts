/** Which model, if any, a chat may be sent to. */
import { hash } from '../../conversation/hash';
import { readPolicy } from '../../store/policy';
import { goesNowhereNew, isAllowed } from '../setup/choices';
import { chosenSummarizer, loadChoices, type Summarizer } from '../setup/store';
import type { Order } from './job-store';

export type Terms = Pick<Order, 'secret' | 'selfHostedAt' | 'own'>;

export interface Clearance extends Summarizer {
  instructions: string;
  /** Names the summarizer, model and instructions together. */
  recipe: string;
  /** A self-hosted chat that the user has not yet allowed to go there. */
  needsConsent: boolean;
  /** It may run without a press. */
  unattended: boolean;
}

/** Undefined when the on-device summarizer is the one to use. */
export async function clearanceFor({ secret, selfHostedAt, own }: Terms): Promise<Clearance | undefined> {
  const summarizer = own ?? (await chosenSummarizer());
  if (!summarizer || !isAllowed(summarizer.connection, await readPolicy())) return undefined;
  const { connection, model } = summarizer;
  const { instructions, consents, automatic } = await loadChoices();
  const leaves = !goesNowhereNew(summarizer, selfHostedAt);
  return {
    connection,
    model,
    instructions,
    recipe: hash([connection.provider, connection.address, model.id, instructions]),
    needsConsent: leaves && selfHostedAt !== undefined && consents[selfHostedAt] !== connection.address,
    unattended: automatic && !(leaves && secret),
  };
}
