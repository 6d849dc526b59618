/** Sites and people write one model's name in many ways: "claude-opus-5-5", "Opus 5.5 · High", "Claude Opus 5.5". */

/** A name's words and version numbers, without its release date. */
export function nameParts(name: string): string[] {
  const plain = name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/20\d\d-?\d\d-?\d\d/g, '')
    .replaceAll('chatgpt', 'gpt');
  const parts = plain.match(/\p{L}+|\d+(?:[.,-]\d{1,2}(?![\d\p{L}]))?/gu) ?? [];
  return parts.map((part) => part.replace(/[,-]/, '.'));
}

/** Whether `name` says nothing that `model` does not: "Opus" names every Opus, and "Opus 5" does not name Opus 5.5. */
export function names(name: string, model: string): boolean {
  const [wanted, parts] = [nameParts(name), nameParts(model)];
  return wanted.length > 0 && wanted.every((part) => parts.includes(part));
}
