/**
 * Interface text is written in English where it is used, always as a literal first argument of `t`.
 * The build turns `public/translations` into the browser's message catalogues, keyed by `messageKey`.
 */

interface Catalogue {
  getMessage(key: string): string;
  getUILanguage(): string;
}

// Absent under Node, where the text stays English.
const catalogue = (globalThis as { chrome?: { i18n?: Catalogue } }).chrome?.i18n;

export const language: string = catalogue?.getUILanguage() ?? 'en';

/** Catalogue keys allow only letters, digits and underscores, and ignore case. */
export function messageKey(english: string): string {
  let sum = 0;
  for (let index = 0; index < english.length; index++) sum = (Math.imul(sum, 31) + english.charCodeAt(index)) >>> 0;
  return `m${sum.toString(36)}`;
}

/** Translates a sentence and fills its `{name}` slots. Numbers get the language's separators. */
export function t(english: string, values: Record<string, string | number> = {}): string {
  const template = (!language.startsWith('en') && catalogue?.getMessage(messageKey(english))) || english;
  return template.replace(/\{(\w+)\}/g, (slot, name: string) => {
    const value = values[name] ?? slot;
    // A small whole number reads the same in every language, and spares a chat page the loading of `Intl`.
    return /^\d{1,3}$/.test(String(value)) ? String(value) : value.toLocaleString(language);
  });
}

/** `t` for a sentence that has a form for one and a form for many, with `{count}` as its slot. */
export function tn(count: number, one: string, many: string, values: Record<string, string | number> = {}): string {
  return t(count === 1 ? one : many, { ...values, count });
}

/** Chinese and Japanese have commas and brackets of their own. */
export function withComma(first: string, second: string): string {
  return t('{first}, {second}', { first, second });
}

export function withAside(text: string, aside: string): string {
  return t('{text} ({aside})', { text, aside });
}
