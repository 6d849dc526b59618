import { clipLine, head, tail } from '../text/size';

const LINE_CHARS = 300;
const ERROR = /\b(?:ERROR|FATAL|FAIL(?:ED)?|panic|fatal|error)\b(?=[:\]\s[])|(?:Error|Exception)(?=:|\s*$)|npm ERR!/gm;
const STRICT_ERROR = /^(?!\s*(?:\/\/|#|\*|throw|raise|except|catch|return|if|console|print))/;

/** The first distinct lines that report an error. Lines that differ only in their numbers are one. */
export function errorLines(text: string, most: number): string[] {
  const found = new Map<string, string>();
  const errors = new RegExp(ERROR);
  for (let match = errors.exec(text); match && found.size < most; match = errors.exec(text)) {
    const before = text.slice(Math.max(0, match.index - LINE_CHARS / 2), match.index);
    const after = text.slice(match.index, match.index + LINE_CHARS);
    const [rest = ''] = after.split('\n', 1);
    const line = (before.slice(before.lastIndexOf('\n') + 1) + rest).trim();
    errors.lastIndex = match.index + rest.length;
    const key = line.replace(/\d+/g, '');
    const reports = match[0] !== 'error' || after.charAt(5) !== ' ' || /^error \w*\d/.test(after);
    if (reports && STRICT_ERROR.test(line) && !/[{;]$/.test(line) && !found.has(key)) found.set(key, line);
  }
  return [...found.values()];
}

/** The start and end of a text, each in whole lines where it has lines. */
export function ends(text: string, chars: number): [string, string] {
  const start = head(text, Math.floor(chars * 0.6));
  const end = tail(text, Math.floor(chars * 0.4));
  const [lastBreak, firstBreak] = [start.lastIndexOf('\n'), end.indexOf('\n')];
  return [
    lastBreak > start.length / 2 ? start.slice(0, lastBreak) : start,
    firstBreak >= 0 && firstBreak < end.length / 2 ? end.slice(firstBreak + 1) : end,
  ];
}

/** Head, error lines and tail in about so many characters. */
export function preview(text: string, errors: string[], chars: number): string {
  if (text.length <= chars) return text;
  let room = chars * 0.4;
  const kept = errors
    .map((line) => clipLine(line, Math.max(40, Math.floor(chars * 0.4))))
    .filter((line) => {
      room -= line.length + 1;
      return room >= -1;
    });
  const [start, end] = ends(text, chars - kept.join('\n').length - 12);
  const between = kept.filter((line) => !start.includes(line) && !end.includes(line));
  return [start, between.join('\n'), end].filter(Boolean).join('\n[…]\n');
}
