import { type Message, spokenText } from '../../conversation/model';
import type { Cues } from '../languages/cues';
import { splitFences, type TextBlock } from '../text/blocks';
import { symbolsOf } from './outline';

/** One version of a code file, an artifact or a long document. */
export interface Work {
  name?: string;
  language?: string;
  text: string;
  isDocument: boolean;
  speaker: 'user' | 'assistant';
  /** The index of the message that holds it. */
  at: number;
  /** It stands in the message's text, rather than beside it. */
  inline: boolean;
  /** Only its outline is known, from an earlier note. */
  outlined?: boolean;
  /** It changes part of the version before it. */
  patch?: boolean;
}

const LEAST_CODE_CHARS = 160;
const LEAST_DOCUMENT_CHARS = 700;
const DATA = /^(?:log|logs|text|txt|plaintext|console|output|csv|tsv|stderr|stdout)\b/i;
const FILE =
  /(?<![\w./-])(?:[\w.@-]{1,60}\/){0,8}[\w-]{1,60}(?:\.[\w-]{1,20}){0,2}\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|c|h|cpp|hpp|cs|php|sh|sql|html|s?css|vue|svelte|json|ya?ml|toml|ini|xml|md|tex|lua|r|dart|tf|env)(?![\w(])|\b(?:Docker|Make)file\b/g;
const NOT_A_FILE = /^(?:node|next|vue|react|express|chart|three|d3|nuxt)\.js$/i;

/** Fenced output or data, as opposed to source code. */
export function isData({ text, info = '' }: TextBlock): boolean {
  if (info) return DATA.test(info) || text.length > 200_000;
  const start = text.slice(0, 4000);
  return !symbolsOf(start).length && !/[{};]\s*$|^\s*(?:import|from|select|<\w)/im.test(start);
}

function fileIn(text: string): string | undefined {
  const names = new Set((text.match(FILE) ?? []).filter((name) => !NOT_A_FILE.test(name)));
  return names.size === 1 ? [...names][0] : undefined;
}

function nameOf({ text, info = '' }: TextBlock, before: TextBlock | undefined): string | undefined {
  const [firstLine = ''] = text.slice(0, 200).trim().split('\n', 1);
  const comment = /^(?:\/\/|#|--|\/\*|<!--)/.test(firstLine) ? firstLine : '';
  const leadIn = before?.type === 'prose' ? (before.text.slice(-300).trim().split('\n').at(-1) ?? '') : '';
  return fileIn(info) ?? fileIn(comment) ?? (/^(?:ba|z)?sh|^shell/.test(info) ? undefined : fileIn(leadIn));
}

/** A reply that is the piece of writing itself: it has such a title, or was asked for and is running prose. */
function documentIn(text: string, request: string, cues: Cues): Pick<Work, 'name' | 'text'> | undefined {
  if (text.length < LEAST_DOCUMENT_CHARS) return undefined;
  const title = /^(?:#{1,3} +(.{1,100})|\*\*([^*\n]{1,100})\*\*)$/m.exec(text.slice(0, 400));
  const name = (title?.[1] ?? title?.[2])?.replaceAll('*', '').trim();
  const asked = cues.compose.test(request) || (cues.revise.test(request) && !/[?？]\s*$/.test(request));
  const listed = text.match(/^\s*(?:[-*]|\d+\.) .*/gm)?.join('').length ?? 0;
  const titled = name !== undefined && cues.document.exec(name)?.index === 0;
  const wanted =
    asked &&
    !text.includes('```') &&
    (listed < text.length / 5 || (name !== undefined && cues.document.test(request) && request.length < 200));
  return titled || wanted ? { name, text: text.slice(title?.index ?? 0).trim() } : undefined;
}

/** Every version of everything that was written in the chat, oldest first. */
export function worksOf(messages: readonly Message[], cues: Cues): Work[] {
  let request = '';
  return messages.flatMap((message, at): Work[] => {
    const speaker = message.role === 'user' ? 'user' : 'assistant';
    const common = { speaker, at, isDocument: false, inline: true } as const;
    const artifacts = message.parts.flatMap((part): Work[] => {
      if (part.type !== 'code' || !part.text.trim()) return [];
      const isDocument = /^(?:markdown|md|text|document)$/i.test(part.language ?? '');
      return [{ ...common, name: part.name, language: part.language, text: part.text, isDocument, inline: false }];
    });
    if (message.hidden || (message.role !== 'user' && message.role !== 'assistant')) return artifacts;
    const text = spokenText(message);
    if (speaker === 'user') request = text.slice(0, 400);
    const blocks = splitFences(text);
    const codeChars = blocks.reduce((sum, block) => sum + (block.type === 'code' ? block.text.length : 0), 0);
    const code = blocks.flatMap((block, index): Work[] => {
      const name = block.type === 'code' ? nameOf(block, blocks[index - 1]) : undefined;
      if (block.type !== 'code' || (isData(block) && (speaker === 'user' || (block.info && !name)))) return [];
      const language = /^[\w+#-]*/.exec(block.info ?? '')?.[0];
      const substantial = name || block.text.length > LEAST_CODE_CHARS || block.text.trim().split('\n').length > 2;
      // Unnamed code in a long explanation only illustrates it.
      const central = name || codeChars > text.length * 0.2;
      return substantial && central ? [{ ...common, name, language, text: block.text }] : [];
    });
    const document = speaker === 'assistant' && !code.length && documentIn(text, request, cues);
    return [...artifacts, ...code, ...(document ? [{ ...common, ...document, isDocument: true }] : [])];
  });
}
