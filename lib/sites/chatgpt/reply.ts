import type { Part } from '../../conversation/model';
import { parseJson, textAt } from '../json';
import { cleanProse, textPart } from '../parts';

const WRITING =
  /<WritingBlock\b([^<>]*)>((?:(?!<WritingBlock\b)[\s\S])*?)<\/WritingBlock>|^:::writing\{([^{}\n]*)\}\n((?:(?!^:::)[\s\S])*)^:::$/gm;

function attribute(attributes: string, name: string): string | undefined {
  return new RegExp(`\\b${name}="([^"]*)"`).exec(attributes)?.[1];
}

/** Citations go. An entity stands where its name would, so the name stays. */
function withoutMarkup(text: string): string {
  return cleanProse(text, (prose) =>
    prose
      .replace(/\ue200([^\ue200\ue201]*)\ue201/g, (_, run: string) => {
        const [kind, value] = run.split('\ue202');
        return (kind === 'entity' ? textAt(parseJson(value), 1) : kind === 'url' && value) || '';
      })
      .replace(/<Entity\b([^<>]*)\/>/g, (_, attributes: string) => attribute(attributes, 'value') ?? '')
      .replace(
        /<(?:File)?Cite\b[^<>]*\/>|<\/?(?:row|box)(?: [^<>]*)?>|【\d[\d:]*†[^【】]*】|[\ue203\ue204\ue206]/g,
        '',
      ),
  );
}

/** Splits a reply around its inline canvases. The user's edits to one are only in `edited`. */
export function replyParts(text: string, edited: unknown): Part[] {
  const parts: Part[] = [];
  let from = 0;
  for (const match of text.matchAll(WRITING)) {
    const attributes = match[1] ?? match[3] ?? '';
    const id = attribute(attributes, 'id') ?? '';
    parts.push(...textPart(withoutMarkup(text.slice(from, match.index))), {
      type: 'code',
      name: textAt(edited, id, 'title') ?? attribute(attributes, 'title') ?? `document ${id}`.trim(),
      language: 'markdown',
      text: textAt(edited, id, 'content') ?? match[2] ?? match[4] ?? '',
    });
    from = match.index + match[0].length;
  }
  return [...parts, ...textPart(withoutMarkup(text.slice(from)))];
}
