import { t } from '../i18n';

const UNITS: Record<string, number> = { '': 1, k: 1e3, 万: 1e4, m: 1e6 };
const GROUPED = /^[1-9]\d{0,2}([,. '’_])\d{3}(?:\1\d{3})*$/;

/** A whole number as people type it: "200k", "200,000", "200 000", "1.5M". Throws a message for the user otherwise. */
export function parseAmount(typed: string): number {
  const clean = typed.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
  const [, digits = '', unit = ''] = clean.match(/^([\d,.][\d,. '’_]{0,24}?) ?([km万]?)(?: ?tokens?)?$/) ?? [];
  const scale = UNITS[unit] ?? 1;
  if (GROUPED.test(digits)) {
    // "1.500k" is 1,500 in English and 1,500,000 in German.
    if (unit && /^\d+[,.]\d+$/.test(digits)) {
      throw new Error(t('“{typed}” can be read in two ways. Write the number in full, such as 200000.', { typed }));
    }
    return Number(digits.replace(/\D/g, '')) * scale;
  }
  if (!/^\d*[,.]?\d+$/.test(digits)) {
    throw new Error(t('“{typed}” is not a number. Write it like 200k, 200,000 or 1M.', { typed }));
  }
  const amount = Number((Number(digits.replace(',', '.')) * scale).toFixed(6));
  if (!Number.isInteger(amount)) throw new Error(t('“{typed}” is not a whole number.', { typed }));
  return amount;
}
