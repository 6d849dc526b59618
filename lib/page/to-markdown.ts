import type { Layout } from '../sites/page-contract';
import { fencedCode, fenceFor } from './code-block';

const NEVER_CONTENT = 'button,svg,style,script,textarea,.sr-only,[hidden],[aria-hidden=true],respool-meter';
const MATH = '[data-math],.katex-display,.katex,math';
const BLOCK = /^(p|div|section|article|li|dd|dt|figure|details|summary)$/;
const MARKS: Record<string, string> = { strong: '**', b: '**', em: '*', i: '*', del: '~~', s: '~~' };

function readMath(element: Element): string {
  const math = element.querySelector('math') ?? element;
  const source =
    element.getAttribute('data-math') ??
    element.querySelector('annotation')?.textContent ??
    [...math.childNodes].map((node) => node.nodeValue ?? '').join('');
  return source.trim() || math.textContent.trim();
}

/** Rebuilds the Markdown behind rendered text. `typed` is for a person's own words, whose spacing is kept. */
export function toMarkdown(root: Element, layout: Layout, typed: boolean): string {
  const skip = [NEVER_CONTENT, layout.skip].filter(Boolean).join();
  const code = ['pre', layout.code].filter(Boolean).join();

  function table(element: Element): string {
    const cells = [...element.querySelectorAll('th,td,[role=columnheader],[role=cell]')];
    const rows = [...element.querySelectorAll('tr')].map((row) => [...row.children]);
    // A grid has no row elements: its headers give the width.
    const width = rows[0]?.length || element.querySelectorAll('[role=columnheader]').length || cells.length;
    if (!rows.length) while (cells.length) rows.push(cells.splice(0, width));
    const read = (cell: Element): string =>
      (render(cell) || cell.textContent).trim().replace(/\s+/g, ' ').replaceAll('|', '\\|');
    const lines = rows.map((row) => `| ${row.map(read).join(' | ')} |`);
    if (width) lines.splice(1, 0, `|${' --- |'.repeat(width)}`);
    return lines.join('\n');
  }

  function list(element: Element): string {
    const first = element instanceof HTMLOListElement ? element.start : undefined;
    return [...element.children]
      .map((item, index) => {
        const marker = first === undefined ? '- ' : `${first + index}. `;
        return marker + render(item, '\n').replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
      })
      .join('\n');
  }

  function asBlock(element: Element): string | undefined {
    const tag = element.localName;
    if (element.matches(code)) return fencedCode(element);
    if (element.matches('.katex-display,.math-block')) return `$$\n${readMath(element)}\n$$`;
    if (element.matches('table,[role=table]')) return table(element);
    if (tag === 'ul' || tag === 'ol') return list(element);
    if (tag === 'blockquote') return render(element).replace(/^/gm, '> ');
    if (/^h[1-6]$/.test(tag)) return `${'#'.repeat(Number(tag[1]))} ${render(element, ' ')}`;
    return tag === 'hr' ? '---' : undefined;
  }

  function asInline(element: Element): string | undefined {
    const tag = element.localName;
    if (tag === 'br') return '\n';
    if (element.matches(MATH)) return `$${readMath(element)}$`;
    if (element.matches('code,.inline-code,span[class*=font-mono]')) {
      const fence = fenceFor(element.textContent, 1);
      const pad = fence.length > 1 ? ' ' : '';
      return fence + pad + element.textContent + pad + fence;
    }
    const mark = MARKS[tag];
    if (!mark && tag !== 'a') return undefined;
    const text = render(element, ' ');
    const address = element.getAttribute('href');
    const linked = !typed && address?.startsWith('http') && address !== text ? `[${text}](${address})` : text;
    const edge = (space: RegExp): string => (space.test(element.textContent) ? ' ' : '');
    return text && edge(/^\s/) + (mark ? mark + text + mark : linked) + edge(/\s$/);
  }

  function render(parent: Element, gap = '\n\n'): string {
    const blocks: string[] = [];
    let line = '';
    const flush = (block?: string): void => {
      if (line.trim()) blocks.push(typed ? line.replace(/^\s*\n/, '').trimEnd() : line.trim());
      if (block) blocks.push(block);
      line = '';
    };
    const visit = (node: Node): void => {
      if (node instanceof Text) {
        const { data, parentElement } = node;
        const spaced = /[\n\t]| {2}/.test(data);
        const kept = typed || (spaced && parentElement && /pre|break/.test(getComputedStyle(parentElement).whiteSpace));
        line += kept ? data : data.replace(/[ \n\t]+/g, (_, at) => (at || !/[ \n]/.test(line.slice(-1)) ? ' ' : ''));
      } else if (node instanceof Element && !node.matches(skip)) {
        const block = asBlock(node);
        const inline = block ?? asInline(node);
        if (block !== undefined) flush(block);
        else if (inline !== undefined) line += inline;
        else {
          const breaks = BLOCK.test(node.localName);
          if (breaks) flush();
          node.childNodes.forEach(visit);
          if (breaks) flush();
        }
      }
    };
    parent.childNodes.forEach(visit);
    flush();
    return blocks.join(gap);
  }

  return render(root);
}
