/** Undoes Markdown's escapes, which some editors add to all punctuation that they send. */
export function withoutEscapes(text: string): string {
  return text.replace(/\\([!-/:-@[-`{-~])/g, '$1');
}
