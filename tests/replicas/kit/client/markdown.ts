import { Marked, type Token } from 'marked';
import { label } from './boot';
import { h } from './dom';

export interface MarkdownStyle {
  code(text: string, language: string): HTMLElement;
  math?(tex: string): HTMLElement;
  table?(table: HTMLElement): HTMLElement;
}

const marked = new Marked({
  extensions: [
    {
      name: 'math',
      level: 'inline',
      start: (source) => source.indexOf('$'),
      tokenizer(source) {
        const match = /^\$(\S(?:[^$\n]*\S)?)\$(?!\d)/.exec(source);
        return match ? { type: 'math', raw: match[0], text: match[1] } : undefined;
      },
    },
  ],
});

/** KaTeX holds each formula three times: as MathML, as TeX and as what is painted. */
function katex(tex: string): HTMLElement {
  const painted = tex.replace(/[\\{}^_]/g, '');
  const annotation = h('annotation', { encoding: 'application/x-tex' }, tex);
  return h(
    'span.katex',
    {},
    h('span.katex-mathml', {}, h('math', {}, h('semantics', {}, h('mrow', {}, painted), annotation))),
    h('span.katex-html', { 'aria-hidden': true }, painted),
  );
}

export function markdown(text: string, style: MarkdownStyle) {
  const all = (tokens: Token[]) => tokens.map(one);
  const cells = (tag: string, row) => h('tr', {}, ...row.map((cell) => h(tag, {}, all(cell.tokens))));
  function one(token) {
    switch (token.type) {
      case 'space':
        return undefined;
      case 'paragraph':
        return h('p', {}, all(token.tokens));
      case 'heading':
        return h(`h${token.depth}`, {}, all(token.tokens));
      case 'blockquote':
      case 'strong':
      case 'em':
      case 'del':
        return h(token.type, {}, all(token.tokens));
      case 'br':
      case 'hr':
        return h(token.type);
      case 'link':
        return h('a', { href: token.href }, all(token.tokens));
      case 'codespan':
        return h('code', {}, token.text);
      case 'code':
        return style.code(token.text, token.lang ?? '');
      case 'math':
        return (style.math ?? katex)(token.text);
      case 'list':
        return h(token.ordered ? 'ol' : 'ul', {}, ...token.items.map((item) => h('li', {}, all(item.tokens))));
      case 'table': {
        const body = h('tbody', {}, ...token.rows.map((row) => cells('td', row)));
        const table = h('table', {}, h('thead', {}, cells('th', token.header)), body);
        return style.table?.(table) ?? table;
      }
      default:
        return token.tokens ? all(token.tokens) : token.text;
    }
  }
  return all(marked.lexer(text));
}

export function copyButton(): HTMLElement {
  return h('button', { type: 'button' }, label('copy'));
}
