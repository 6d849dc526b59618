import { isDeepStrictEqual } from 'node:util';
import { marked } from 'marked';
import { isVisible, partText } from '../../lib/conversation/model';
import { parseConversation as parseChatGpt } from '../../lib/sites/chatgpt/parse';
import { parseConversation as parseClaude } from '../../lib/sites/claude/parse';
import { parseHistory } from '../../lib/sites/gemini/parse';
import type { Row } from '../support/report';
import { READINGS, type Reading } from './captures/readings';
import { withSavedFiles } from './captures/saved-files';

const PARSERS = {
  chatgpt: (body) => parseChatGpt(JSON.parse(body)),
  claude: (body) => parseClaude(JSON.parse(body)),
  gemini: (body) => parseHistory(body, /c_([\da-f]{12,})/.exec(body)[1])[0],
};

function readResponse(site, body) {
  const { messages, tree, model, temporary, project, reachesStart } = PARSERS[site](body);
  const parts = messages.flatMap((message) => message.parts);
  const count = (type) => parts.filter((part) => part.type === type).length;
  return {
    turns: messages.filter(isVisible).map(({ role, parts }) => ({
      role,
      text: parts.flatMap((part) => (part.type === 'text' || part.type === 'code' ? part.text : [])).join('\n\n'),
    })),
    model,
    temporary,
    inProject: project !== undefined,
    whole: reachesStart,
    nodes: messages.length,
    tree: tree?.length,
    files: count('file'),
    images: count('image'),
    unknown: count('unknown'),
    withheld: parts.some((part) => part.withheld),
    lengths: parts.map((part) => partText(part).length),
    time: messages[0].time,
  };
}

async function readPage(page, site) {
  return page.evaluate(`{
    const { layouts } = respool.sites.${site};
    const layout = respool.findLayout(layouts) ?? layouts[0];
    const snapshot = respool.readTurns(layout);
    const editor = respool.findComposer(layouts);
    const draft = editor && respool.readDraft(editor).trim();
    ({ ...snapshot, draft, model: respool.readModelLabel(layout), firstId: snapshot.turns[0]?.ids[0] });
  }`);
}

/** Counts by lexing the Markdown, so that a block counts only if it is well formed. */
function structure(texts: string[]) {
  const tableRows = [];
  let code = 0;
  let formulas = 0;
  for (const text of texts) {
    marked.walkTokens(marked.lexer(text), (token) => {
      // A page's code blocks are read as fences. Some captures were re-indented, typed prompts included.
      if (token.type === 'code' && token.codeBlockStyle !== 'indented') code++;
      if (token.type === 'table') tableRows.push(token.rows.length + 1);
    });
    const prose = text.replace(/(`+)[\s\S]*?\1/g, '');
    formulas += prose.match(/\$\$\n[^$]+\$\$|\$[^\s$](?:[^$\n]*[^\s$])?\$(?!\d)/g)?.length ?? 0;
  }
  return { code, formulas, tableRows, tables: tableRows.length };
}

function differences(read, { turns, model, prompt, answer, once = [], never = [], facts, ...counts }: Reading) {
  const texts = (role) => read.turns.filter((turn) => turn.role === role).map(({ text }) => text);
  const all = read.turns.map(({ text }) => text).join('\n');
  const opening = (text, start) => text?.replace(/\s+/g, ' ').trim().slice(0, start.length);
  const found = structure(read.turns.map(({ text }) => text));
  return [
    ['turns', [texts('user').length, texts('assistant').length], turns],
    ['unknown parts', read.unknown ?? 0, 0],
    ['lopsided', read.lopsided ?? false, false],
    model && ['model', read.model?.slice(0, model.length), model],
    prompt && ['prompt', opening(texts('user')[0], prompt), prompt],
    answer && ['answer', opening(texts('assistant')[0], answer), answer],
    ...Object.entries(counts).map(([name, wanted]) => [name, found[name], wanted]),
    ...Object.entries(facts ?? {}).map(([name, wanted]) => [name, read[name], wanted]),
    ...once.map((text) => [JSON.stringify(text), all.split(text).length - 1, 1]),
    ...never.map((text) => [JSON.stringify(text), all.split(text).length - 1, 0]),
  ]
    .filter((check) => check && !isDeepStrictEqual(check[1], check[2]))
    .map(([name, actual, wanted]) => `${name}: ${JSON.stringify(actual)}, not ${JSON.stringify(wanted)}`);
}

export default function captures(shared: string): Promise<Row[]> {
  return withSavedFiles(shared, async (files, open) => {
    const rows: Row[] = [];
    for (const { name, site, body } of files) {
      const read = name.endsWith('.html') ? await readPage(await open(body), site) : readResponse(site, body);
      const wrong = READINGS[name] && differences(read, READINGS[name]);
      const value = wrong?.join('; ') || `${read.turns.length} messages`;
      rows.push(
        wrong ? { measure: name, value, target: 'the stated reading', met: !wrong.length } : { measure: name, value },
      );
    }
    return rows;
  });
}
