/** The limits of the model that would answer next, and what they would be with another model or plan. */
import type { Conversation } from '../conversation/model';
import type { Limits, Plan } from '../meter/limits';
import { names } from '../meter/model-names';
import { roomOf } from '../meter/thresholds';
import type { LimitsQuery, SiteContext } from '../sites/background-contract';
import type { Site } from '../sites/registry';
import { answeredPlan } from '../store/accounts';

export interface ChatLimits {
  limits: Limits;
  /** What settings per model go by. */
  model?: string;
  /** The picker names another model than the one that wrote the last reply. */
  switched?: 'smaller' | 'other';
  /** Where the plan is the user's to name: the choices, and their answer so far. */
  planChoice?: { plans: Plan[]; answer?: string };
}

/** A picker may show only a mode or an effort, such as "Auto". A model's name has a number in it. */
const isModelName = (label: string): boolean => /\d/.test(label);

export async function chatLimits(
  site: Site,
  account: string,
  label: string | undefined,
  context: SiteContext,
  chat?: Conversation,
): Promise<ChatLimits> {
  const { messages, coverage: _coverage, ...facts } = chat ?? {};
  const query = { project: context.place.project, ...facts, modelLabel: label, plan: context.account.plan };
  const limitsWith = (change: LimitsQuery): Promise<Limits> =>
    site.module.limits({ ...query, ...change }, context.lookup);

  const stated = await limitsWith({});
  // The site may name no plan, or one that our table lacks.
  const { plans } = stated;
  const answer = plans || !query.plan ? await answeredPlan(site.id, account) : undefined;
  const plan = answer ?? query.plan;
  const limits = answer ? await limitsWith({ plan }) : stated;
  const planChoice = plans && { plans, answer };
  const last = messages?.findLast((message) => message.role === 'assistant' && message.model)?.model ?? chat?.model;
  if (!label || !last) return { limits, planChoice, model: label ?? last };

  const before = await limitsWith({ plan, model: last, modelLabel: undefined });
  const renamed = isModelName(label) && !names(label, `${site.id} ${last}`) && !names(last, `${site.id} ${label}`);
  const differs = renamed || before.window !== limits.window || before.family !== limits.family;
  const smaller = limits.window < before.window && roomOf(limits) < roomOf(before);
  return {
    limits,
    planChoice,
    model: differs ? label : last,
    switched: smaller ? 'smaller' : differs ? 'other' : undefined,
  };
}
