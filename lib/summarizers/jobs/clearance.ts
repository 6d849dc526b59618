/** Which model, if any, a chat may be sent to. */
import { hash } from '../../conversation/hash';
import { readPolicy } from '../../store/policy';
import { isFree } from '../prices';
import { isAllowed, staysOnDevice } from '../setup/choices';
import { chosenSummarizer, loadChoices, type Summarizer } from '../setup/store';
import type { Order } from './job-store';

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
export async function clearanceFor({
  chat,
  site,
  own,
}: Pick<Order, 'chat' | 'site' | 'own'>): Promise<Clearance | undefined> {
  const summarizer = own ? (isAllowed(own.connection, await readPolicy()) ? own : undefined) : await chosenSummarizer();
  if (!summarizer) return undefined;
  const { connection, model } = summarizer;
  const { instructions, consents, automatic } = await loadChoices();
  // A loopback server that we do not recognize may be a gateway to a hosted model.
  const goesNowhereNew =
    (staysOnDevice(connection) && isFree(model.price)) || new URL(connection.address).origin === site;
  return {
    connection,
    model,
    instructions,
    recipe: hash([connection.provider, connection.address, model.id, instructions]),
    needsConsent: URL.canParse(site) && !goesNowhereNew && consents[site] !== connection.address,
    unattended: automatic && (chat.ordinary || goesNowhereNew),
  };
}
