/** Splits a message's Markdown into what was said, what is code, and what was pasted from elsewhere. */

export interface TextBlock {
  type: 'prose' | 'code' | 'paste';
  text: string;
  /** What follows a code block's opening fence. */
  info?: string;
}

const FENCE = /^[ \t]{0,8}(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
/** No one types this much, or a line this long. */
const TYPED_CHARS = 16_000;
const TYPED_LINE = 4000;
const FRAMING_CHARS = 800;

/** Stack frames, time stamps, log levels, shell prompts, diffs, markup and source code. */
const MACHINE_LINE =
  /^\s*(?:at \S.*[:(]|File "|Traceback|\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d|\[?\d\d:\d\d:\d\d|\[[\w:. -]{1,24}\] |(?:ERROR|WARN|INFO|DEBUG|FATAL)\b|[\w.]*(?:Error|Exception)\b[^ ]*:|[$➜❯] |[+@] ?[\d@]|[─━═{}^]|<\/?\w+[ >]|\/\S+:\d+)|[{};]\s*$|\S {6,}\S|\S {12,}$/;

/** Wraps text in a fence that nothing in it can close. */
export function fence(text: string, language = ''): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const ticks = '`'.repeat(longest + 1);
  return `${ticks}${language}\n${text}\n${ticks}`;
}

/** A fence that is never closed runs to the end, as in Markdown. */
export function splitFences(text: string): TextBlock[] {
  const blocks: TextBlock[] = [];
  let lines: string[] = [];
  let open: { fence: string; info: string } | undefined;
  let nested = false;
  const flush = (): void => {
    const body = lines.join('\n');
    if (body.trim()) blocks.push(open ? { type: 'code', text: body, info: open.info } : { type: 'prose', text: body });
    lines = [];
  };
  for (const line of text.split(/\r?\n/)) {
    const [, found, info = ''] = (line.length < 300 && FENCE.exec(line)) || [];
    // Models nest fences of one length in Markdown samples; an inner one is known by its language.
    if (found && open && found === open.fence && /^(?:md|markdown)?$/.test(open.info) && (info.trim() || nested)) {
      nested = Boolean(info.trim());
      lines.push(line);
    } else if (found && (!open || (found.startsWith(open.fence) && !info.trim()))) {
      flush();
      open = open ? undefined : { fence: found, info: info.trim() };
    } else lines.push(line);
  }
  flush();
  return blocks;
}

/** A paste with, perhaps, a short paragraph of the user's own on either side. */
function framedPaste(text: string): TextBlock[] {
  const isOwn = (part: string): boolean => part.length < FRAMING_CHARS && !part.split('\n').some(isMachineLine);
  const headEnd = Math.max(0, text.slice(0, FRAMING_CHARS).search(/\n\n|(?<=[:：?？])\n/));
  const head = isOwn(text.slice(0, headEnd)) ? headEnd : 0;
  const tailStart = text.lastIndexOf('\n\n');
  const tail = tailStart > head && isOwn(text.slice(tailStart)) ? tailStart : text.length;
  return [
    { type: 'prose', text: text.slice(0, head) },
    { type: 'paste', text: text.slice(head, tail).replace(/^\n+/, '') },
    { type: 'prose', text: text.slice(tail) },
  ];
}

function isMachineLine(line: string): boolean {
  return line.length > TYPED_LINE || MACHINE_LINE.test(line.slice(0, 300));
}

/** Paragraphs count as pasted from their first machine-made or quoted line to their end. */
function splitPastes(text: string, introducesQuote: RegExp): TextBlock[] {
  if (text.length > TYPED_CHARS) return framedPaste(text);
  const blocks: TextBlock[] = [];
  const lines = text.split('\n');
  let pasted = false;
  let quotedUntil = -1;
  for (const [index, line] of lines.entries()) {
    if (!line.trim()) pasted &&= !lines[index + 1]?.trim() || isMachineLine(lines[index + 1] ?? '');
    else pasted ||= isMachineLine(line);
    const delimiter = line.startsWith('"""');
    const type = pasted || delimiter || index <= quotedUntil || line.startsWith('>') ? 'paste' : 'prose';
    const last = blocks.at(-1);
    if (last?.type === type) last.text += `\n${line}`;
    else blocks.push({ type, text: line });
    if (index <= quotedUntil) continue;
    if (delimiter) quotedUntil = lines.findIndex((other, at) => at > index && other.includes('"""'));
    else if (type === 'prose' && /[:：]$/.test(line.trimEnd()) && introducesQuote.test(line.slice(-120))) {
      // What follows is someone else's, except for a closing question.
      quotedUntil = lines.length - (/[?？]$/.test(text.trimEnd()) && lines.length > index + 3 ? 2 : 1);
    }
  }
  return blocks;
}

export function userBlocks(text: string, introducesQuote: RegExp): TextBlock[] {
  return splitFences(text)
    .flatMap((block) => (block.type === 'prose' ? splitPastes(block.text.trim(), introducesQuote) : [block]))
    .filter((block) => block.text.trim());
}
