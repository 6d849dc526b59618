import { clipLine, tail } from '../text/size';

const DECLARATION =
  /^\s{0,8}(?:(?:export|default|public|private|protected|static|async|abstract|pub|final)\s+){0,4}(?:(?:class|def|function\*?|fn|func(?: \([^)]{0,60}\))?|interface|struct|enum|trait|impl|type|module|create table(?: if not exists)?)\s+([\w$]+)|(?:const|let)\s+([\w$]+)\s*(?::[^=]{1,60})?=\s*(?:async\s*)?(?:\([^)]*\)[^=]{0,40}=>|function)|(?:[\w<>[\],*&]+\s+){0,2}(?!(?:if|for|while|switch|catch|return|function)\b)([\w$]+)\([^()]*\)(?:\s*:[^={]{1,60})?\s*\{$)/i;

function declarations(code: string): { line: string; name: string }[] {
  return code.split('\n').flatMap((line) => {
    const match = line.length < 240 && DECLARATION.exec(line);
    return match ? [{ line: line.replace(/\s*\{$/, ''), name: match[1] ?? match[2] ?? match[3] ?? '' }] : [];
  });
}

/** The names of the classes and functions that the code defines. */
export function symbolsOf(code: string): string[] {
  return [...new Set(declarations(code).map(({ name }) => name))];
}

/** The signatures of code, or the headings of a document. Without any, its first line with a word. */
export function outlineOf(text: string, isDocument: boolean): string[] {
  const lines = isDocument ? (text.match(/^#{1,4} .*/gm) ?? []) : declarations(text).map(({ line }) => line);
  // A chapter has no headings but its title; where it ends says more.
  if (isDocument && lines.length < 2) return [...lines, `… ${tail(text.trim(), 200).replace(/^.*\n+/, '')}`];
  return (lines.length ? lines : [/^.*\p{L}.*$/mu.exec(text.slice(0, 2000))?.[0].trim() ?? '']).map((line) =>
    clipLine(line, 160),
  );
}
