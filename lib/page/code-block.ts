/** Reads a rendered code block, whichever highlighter or embedded editor drew it. */

const LINE = '.cm-line,.view-line';

function textWithBreaks(node: Node): string {
  if (node.nodeName === 'BR') return '\n';
  return node instanceof Text ? node.data : [...node.childNodes].map(textWithBreaks).join('');
}

function readLines(lines: HTMLElement[]): string {
  // Monaco reuses its rows in any order, places them by `top`, and draws spaces as no-break spaces.
  const top = (line: HTMLElement): number => Number.parseFloat(line.style.top) || 0;
  return lines
    .sort((first, second) => top(first) - top(second))
    .map((line) => (line.style.top ? line.textContent.replaceAll('\u00a0', ' ') : line.textContent))
    .join('\n');
}

function readLanguage(block: Element, body: Element): string {
  const declared =
    (body.closest('[data-language]') ?? block.querySelector('[data-language]'))?.getAttribute('data-language') ??
    /language-(\S+)/.exec(body.className)?.[1];
  if (declared) return declared;
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !body.contains(walker.currentNode)) {
    const label = walker.currentNode.nodeValue?.trim();
    if (label && !walker.currentNode.parentElement?.closest('button,[aria-hidden=true]')) {
      return /^[\w+#.-]+$/.test(label) ? label.toLowerCase() : '';
    }
  }
  return '';
}

/** A run of backticks that the text does not hold. */
export function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
}

export function fencedCode(block: Element): string {
  const lines = [...block.querySelectorAll<HTMLElement>(LINE)];
  const body =
    lines[0] ?? block.querySelector('code') ?? block.querySelector('.cm-content,pre:not(:has(pre))') ?? block;
  const code = lines.length ? readLines(lines) : textWithBreaks(body).replace(/\n$/, '');
  const fence = fenceFor(code, 3);
  return `${fence}${readLanguage(block, body)}\n${code}\n${fence}`;
}
