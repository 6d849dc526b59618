/** Shows Markdown as elements built here, so markup in a chat stays text and nothing is ever fetched. */
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';

type Highlight = (text: string) => ComponentChildren;

function renderAll(tokens: Token[], plain: Highlight): ComponentChildren[] {
  return tokens.map((token) => render(token as MarkedToken, plain));
}

function renderTable({ header, rows }: Tokens.Table, plain: Highlight): JSX.Element {
  const row = (cells: Tokens.TableCell[]): JSX.Element => (
    <tr>
      {cells.map(({ tokens, header: heads, text }, key) =>
        heads && text ? <th key={key}>{renderAll(tokens, plain)}</th> : <td key={key}>{renderAll(tokens, plain)}</td>,
      )}
    </tr>
  );
  return (
    <table>
      <thead>{row(header)}</thead>
      <tbody>{rows.map(row)}</tbody>
    </table>
  );
}

function render(token: MarkedToken, plain: Highlight): ComponentChildren {
  const inner = (): ComponentChildren =>
    'tokens' in token && token.tokens
      ? renderAll(token.tokens, plain)
      : plain('text' in token ? token.text : token.raw);
  switch (token.type) {
    case 'space':
      return null;
    case 'paragraph':
      return <p>{inner()}</p>;
    case 'heading':
      return <p class="heading">{inner()}</p>;
    case 'code':
      return <pre>{inner()}</pre>;
    case 'codespan':
      return <code>{inner()}</code>;
    case 'strong':
      return <strong>{inner()}</strong>;
    case 'em':
      return <em>{inner()}</em>;
    case 'del':
      return <del>{inner()}</del>;
    case 'blockquote':
      return <blockquote>{inner()}</blockquote>;
    case 'hr':
      return <hr />;
    case 'table':
      return renderTable(token, plain);
    case 'list_item':
      return <li>{inner()}</li>;
    case 'list':
      return token.ordered ? (
        <ol start={Number(token.start)}>{renderAll(token.items, plain)}</ol>
      ) : (
        <ul>{renderAll(token.items, plain)}</ul>
      );
    case 'link':
      if (!/^https?:\/\//i.test(token.href) || !token.text.trim()) return plain(token.raw);
      return (
        <a href={token.href} target="_blank" rel="noreferrer">
          {inner()}
        </a>
      );
    case 'text':
    case 'escape':
      return inner();
    default:
      return plain(token.raw);
  }
}

/** Undefined for text that is nested too deeply to read as Markdown. */
function lex(text: string): Token[] | undefined {
  try {
    return Lexer.lex(text);
  } catch {
    return undefined;
  }
}

interface Props {
  text: string;
  /** Highlighting starts in the block that holds this offset. */
  offset?: number;
  highlight: Highlight;
}

export function Markdown({ text, offset = 0, highlight }: Props): JSX.Element {
  const tokens = useMemo(() => lex(text), [text]);
  let end = 0;
  const blocks = tokens?.map((token) => {
    end += token.raw.length;
    return render(token as MarkedToken, end > offset ? highlight : (plain) => plain);
  });
  return <div class="prose">{blocks ?? highlight(text)}</div>;
}
