import { estimateTokens } from '../../meter/tokens';
import { db } from '../../store/db';
import type { Model, Price, Usage } from '../client';
import { SummarizerError } from '../errors';
import { costOf, isFree } from '../prices';
import { PROVIDERS } from '../providers';
import type { Choices } from '../setup/choices';

/** What was used. Tokens at an unknown price cannot be added to dollars, so they stand apart. */
export interface Cost {
  dollars: number;
  unpricedTokens: number;
  /** Some of it is our estimate: the provider gave no figures, or the request did not finish. */
  estimated?: boolean;
}

/** One request. `chat` is empty for a test, and for a chat that must leave no trace. */
interface SpendRow extends Cost {
  id: string;
  month: string;
  chat: string;
}

const spend = db.table<SpendRow, string>('spend');

/** How far a provider's count may exceed our estimate without breaking the cap. */
const RESERVE_MARGIN = 1.5;

export function sumOf(costs: Cost[]): Cost {
  return {
    dollars: costs.reduce((sum, { dollars }) => sum + dollars, 0),
    unpricedTokens: costs.reduce((sum, { unpricedTokens }) => sum + unpricedTokens, 0),
    estimated: costs.some(({ estimated }) => estimated),
  };
}

export function priced(usage: Usage, price: Price | undefined): Cost {
  const dollars = costOf(usage, price);
  return { dollars: dollars ?? 0, unpricedTokens: dollars === undefined ? usage.input + usage.output : 0 };
}

function thisMonth(): string {
  const now = new Date();
  return `${now.getFullYear()}-${String(now.getMonth() + 1).padStart(2, '0')}`;
}

export async function spentThisMonth(): Promise<Cost> {
  return sumOf(await spend.where({ month: thisMonth() }).toArray());
}

export async function spentOn(chat: string): Promise<Cost> {
  return sumOf(await spend.where({ chat }).toArray());
}

export type Cap = Pick<Choices, 'capDollars' | 'capTokens'>;

export async function fitsCap(cost: Cost, { capDollars, capTokens }: Cap): Promise<boolean> {
  const total = sumOf([await spentThisMonth(), cost]);
  return !(cost.dollars && total.dollars > capDollars) && !(cost.unpricedTokens && total.unpricedTokens > capTokens);
}

export interface Account {
  chat: string;
  /** For automatic runs. It is read before each request, so lowering it stops a running job. */
  cap?(): Promise<Cap>;
  onCharge?(cost: Cost): void;
}

/**
 * Books each request's worst case before it is sent, and its real cost afterwards. The check and the booking are one
 * transaction, so parallel jobs cannot pass the cap together. If the worker dies in between, the worst case stands.
 */
export function metered(model: Model, { chat, cap, onCharge }: Account): Model {
  if (isFree(model.price)) return model;
  const { family } = PROVIDERS[model.provider];
  const guess = (input: number, output: number): Cost => ({
    ...priced({ input, output }, model.price),
    estimated: true,
  });
  return {
    ...model,
    async complete(ask, signal) {
      const row = { id: crypto.randomUUID(), month: thisMonth(), chat };
      const input = estimateTokens(ask.system + ask.user, family);
      const worst = guess(Math.ceil(input * RESERVE_MARGIN), ask.maxTokens);
      const limit = await cap?.();
      signal.throwIfAborted();
      const booked = await db.transaction('rw', spend, async () => {
        return (!limit || (await fitsCap(worst, limit))) && spend.add({ ...row, ...worst });
      });
      if (!booked) throw new SummarizerError('capped', model.provider);
      let cost: Cost | undefined = guess(input, 0);
      try {
        const answer = await model.complete(ask, signal);
        cost = answer.usage ? priced(answer.usage, model.price) : guess(input, estimateTokens(answer.text, family));
        return answer;
      } catch (error) {
        if (error instanceof SummarizerError && !error.facts.begun) cost = undefined;
        throw error;
      } finally {
        await (cost ? spend.put({ ...row, ...cost }) : spend.delete(row.id));
        if (cost) onCharge?.(cost);
      }
    },
  };
}
