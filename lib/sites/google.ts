/** `/u/N` picks the Nth signed-in Google account. N is a position, so it can later belong to someone else. */
export function accountPrefix({ pathname }: { pathname: string }): string {
  return /^\/u\/\d+(?=\/|$)/.exec(pathname)?.[0] ?? '';
}

/** One of the values that Google's apps put in an inline script, where its quotes may be escaped. */
export function pageValue(key: string, source = inlineScripts()): string | undefined {
  return new RegExp(`"${key}\\\\?"\\s*:\\s*\\\\?"([^"\\\\]+)`).exec(source)?.[1];
}

export function inlineScripts(): string {
  return [...document.scripts]
    .map(({ text }) => text)
    .filter((text) => /SNlM0e|S06Grb/.test(text))
    .join();
}
