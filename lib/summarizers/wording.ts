import { language, t } from '../i18n';
import { formatTokens } from '../meter/format';
import type { Note } from '../note/request';
import type { Cost } from './jobs/spend';
import { PROVIDERS } from './providers';
import type { SummarizerId } from './setup/choices';

export function summarizerName(id: SummarizerId): string {
  return id === 'on-device' ? t('On-device') : PROVIDERS[id].name;
}

const SMALLEST_SHOWN = 0.0001;

/** A summary may cost a fraction of a cent, which must not read as nothing. */
export function formatDollars(dollars: number): string {
  if (dollars > 0 && dollars < SMALLEST_SHOWN) return `<${formatDollars(SMALLEST_SHOWN)}`;
  const digits = dollars > 0 && dollars < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return dollars.toLocaleString(language, { style: 'currency', currency: 'USD', ...digits });
}

export function formatCost({ dollars, unpricedTokens, estimated }: Cost): string {
  const amount = estimated ? t('about {amount}', { amount: formatDollars(dollars) }) : formatDollars(dollars);
  if (!unpricedTokens) return dollars ? amount : t('no charge');
  const unpriced = t('{tokens} tokens at an unknown price', { tokens: formatTokens(unpricedTokens) });
  return dollars ? `${amount} + ${unpriced}` : unpriced;
}

/** Which summarizer a note was written with. */
export function methodText(method: Note['method']): string {
  return {
    model: t('The note uses the model’s summary.'),
    'on-device': t('The note was summarized on this device.'),
    newest: t('No summary fitted, so the note holds only the newest messages.'),
  }[method];
}
