/** The user's summarizer settings, and what an organisation allows of them. It is pure, so the options page may import it. */
import { t } from '../../i18n';
import { parseAmount } from '../../meter/amount';
import type { Policy } from '../../store/policy';
import { isLoopback } from '../address';
import type { Connection } from '../client';
import { DEFAULT_INSTRUCTIONS, LONGEST_INSTRUCTIONS } from '../instructions';
import { isFree } from '../prices';
import { isHosted, PROVIDER_IDS, type ProviderId } from '../providers';
import type { Summarizer } from './store';

export type SummarizerId = ProviderId | 'on-device';

export interface Choices {
  summarizer: SummarizerId;
  automatic: boolean;
  instructions: string;
  capDollars: number;
  /** For models whose price is unknown. */
  capTokens: number;
  /** The self-hosted sites whose chats may be sent, each with where to. */
  consents: Record<string, string>;
}

export const DEFAULT_CHOICES: Choices = {
  summarizer: 'on-device',
  automatic: true,
  instructions: DEFAULT_INSTRUCTIONS,
  capDollars: 2,
  capTokens: 1_000_000,
  consents: {},
};

export interface TypedChoices {
  automatic?: boolean;
  instructions?: string;
  capDollars?: string;
  capTokens?: string;
}

function parseDollars(typed: string): number {
  const digits = typed.normalize('NFKC').replace(/us\$|usd|\$|\s/gi, '');
  if (!/^(\d{1,6}|\d{0,6}[.,]\d{1,2})$/.test(digits)) {
    throw new Error(t('Enter an amount in dollars without separators, such as 2 or 0.50.'));
  }
  return Number(digits.replace(',', '.'));
}

/** Throws a message for the user on a bad value. Blank instructions are the default ones. */
export function parseChoices({ automatic, instructions, capDollars, capTokens }: TypedChoices): Partial<Choices> {
  const text = instructions?.replace(/\r\n?/g, '\n').trim();
  if (text && text.length > LONGEST_INSTRUCTIONS) {
    throw new Error(t('Keep the instructions under {count} characters.', { count: LONGEST_INSTRUCTIONS }));
  }
  return {
    ...(automatic !== undefined && { automatic }),
    ...(text !== undefined && { instructions: text || DEFAULT_INSTRUCTIONS }),
    ...(capDollars !== undefined && { capDollars: parseDollars(capDollars) }),
    ...(capTokens !== undefined && { capTokens: parseAmount(capTokens) }),
  };
}

function staysOnDevice({ provider, address }: Connection): boolean {
  return provider === 'built-in' || isLoopback(new URL(address));
}

export function policySummarizer({ summarizer }: Policy): SummarizerId | undefined {
  return (['on-device', ...PROVIDER_IDS] as const).find((id) => id === summarizer?.trim().toLowerCase());
}

/** A lock on a name that we do not know allows no model. */
export function isOffered(provider: ProviderId, policy: Policy): boolean {
  if (policy.summarizerLocked && provider !== policySummarizer(policy)) return false;
  return !(policy.forbidRemoteSummarizers && isHosted(provider));
}

export function isAllowed(connection: Connection, policy: Policy): boolean {
  return isOffered(connection.provider, policy) && (!policy.forbidRemoteSummarizers || staysOnDevice(connection));
}

/** A loopback server that we do not recognize as running its own model may be a gateway to a hosted one. */
export function goesNowhereNew({ connection, model }: Summarizer, site?: string): boolean {
  return (staysOnDevice(connection) && isFree(model.price)) || new URL(connection.address).origin === site;
}
