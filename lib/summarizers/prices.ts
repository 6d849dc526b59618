import type { ModelInfo, Price, Usage } from './client';
import { PROVIDERS, type ProviderId } from './providers';

export const FREE: Price = { input: 0, output: 0 };

/** For the APIs whose model lists give no price. As of December 2026. */
const PRICES: Record<string, Price> = {
  'gpt-6-luna': { input: 0.1, output: 0.5, long: { over: 272_000, input: 0.2, output: 0.75 } },
  'gpt-5.4-nano': { input: 0.2, output: 1.25 },
  'claude-haiku-5-5': { input: 0.1, output: 0.5, long: { over: 100_000, input: 0.5, output: 2.5 } },
  'claude-haiku-4-5': { input: 1, output: 5 },
  'gemini-3.1-flash-lite': { input: 0.25, output: 1.5 },
  'gemini-flash-lite-latest': { input: 0.3, output: 2.5 },
};

function undated(id: string): string {
  return id.replace(/-\d{4}-?\d\d-?\d\d$/, '');
}

export function listedPrice(id: string): Price | undefined {
  return PRICES[undated(id)];
}

export function isFree(price: Price | undefined): boolean {
  return price?.input === 0 && price.output === 0;
}

/** In dollars; undefined when the price is unknown. */
export function costOf(usage: Usage, price: Price | undefined): number | undefined {
  if (usage.cost !== undefined || !price) return usage.cost;
  const rates = price.long && usage.input > price.long.over ? price.long : price;
  return (usage.input * rates.input + usage.output * rates.output) / 1e6;
}

/** The model to offer first. Ids change within months, so a small model's usual name is the next best guide. */
export function cheapDefault(provider: ProviderId, models: ModelInfo[]): ModelInfo | undefined {
  const preferred = PROVIDERS[provider].prefer?.flatMap((id) => models.filter((model) => undated(model.id) === id));
  if (!preferred) return models[0];
  return preferred[0] ?? models.find(({ id }) => /\b(luna|nano|haiku|lite|mini)\b/.test(id));
}
