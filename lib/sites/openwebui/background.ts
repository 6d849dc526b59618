import { type Message, type Part, spokenText } from '../../conversation/model';
import type { SiteBackground } from '../background-contract';
import { at, ensure, entriesAt, listAt, numberAt, parseJson, textAt, timeAt } from '../json';
import { ownServerLimits } from '../own-server';
import { branchTo } from '../paging';
import { attachmentPart, cleanProse, textPart } from '../parts';

const GUESSED_WINDOW = 32_768;
/** No tokenizer fits more into a token, on average over a chat. */
const MOST_CHARACTERS_A_TOKEN = 7;
const FOLDED = /<details type="(?:reasoning|tool_calls)"[\s\S]*?<\/details>/g;

/** Reasoning and tool calls are folded into the reply's text. Newer versions keep a list of outputs beside it. */
function replyParts(raw: unknown): Part[] {
  const outputs = listAt(raw, 'output').filter((item) => textAt(item, 'type') === 'message');
  const listed = outputs.flatMap((item) => listAt(item, 'content').flatMap((part) => textAt(part, 'text') ?? []));
  const content = textAt(raw, 'content') ?? listed.join('\n\n');
  const lead = /^\s*<details type="reasoning"[\s\S]*?<\/details>/.exec(content)?.[0] ?? '';
  const said = cleanProse(content.slice(lead.length), (prose) => prose.replace(FOLDED, ''));
  return [...textPart(lead, 'thinking'), ...textPart(said.trim())];
}

/** It comes in the words of whichever provider answered. */
function usageOf(raw: unknown): Message['usage'] {
  const usage = at(raw, 'usage') ?? at(raw, 'info');
  const first = (...names: string[]): number | undefined => names.map((name) => numberAt(usage, name)).find(Boolean);
  const prompt = first('prompt_tokens', 'prompt_eval_count', 'input_tokens');
  const reply = first('completion_tokens', 'eval_count', 'output_tokens') ?? 0;
  const cached = numberAt(usage, 'prompt_tokens_details', 'cached_tokens');
  return prompt ? { total: prompt + reply, prompt, cached } : undefined;
}

function readMessage([id, raw]: [string, unknown]): Message {
  const asked = textAt(raw, 'role') === 'user';
  const files = listAt(raw, 'files').map((file) => attachmentPart(textAt(file, 'name'), textAt(file, 'type')));
  return {
    id,
    parent: textAt(raw, 'parentId') ?? null,
    role: asked ? 'user' : 'assistant',
    parts: [...files, ...(asked ? textPart(textAt(raw, 'content')) : replyParts(raw))],
    unfinished: at(raw, 'done') === false || undefined,
    time: timeAt(raw, 'timestamp'),
    model: textAt(raw, 'model'),
    usage: usageOf(raw),
  };
}

/** Ollama drops old turns in silence and counts only the rest, which would make a full chat look small. */
function withoutTruncatedCounts(messages: Message[]): Message[] {
  let characters = 0;
  return messages.map((message) => {
    characters += spokenText(message).length;
    const truncated = message.usage && message.usage.total * MOST_CHARACTERS_A_TOKEN < characters;
    return truncated ? { ...message, usage: undefined } : message;
  });
}

export default {
  async *history(chatId, { get }) {
    const body = parseJson(await get({ path: `/api/v1/chats/${chatId}` }));
    const tree = entriesAt(body, 'chat', 'history', 'messages').map(readMessage);
    ensure(tree.length);
    const messages = withoutTruncatedCounts(branchTo(tree, textAt(body, 'chat', 'history', 'currentId')));
    const window = numberAt(body, 'chat', 'params', 'num_ctx');
    const model = textAt(body, 'chat', 'models', 0);
    yield { title: textAt(body, 'title'), model, extra: window ? { window } : undefined, messages, reachesStart: true };
  },
  limits: async ({ extra }) => ownServerLimits(numberAt(extra, 'window'), GUESSED_WINDOW),
  freshUrl({ origin }, { model, temporary }) {
    const query = new URLSearchParams({ ...(model && { model }), ...(temporary && { 'temporary-chat': 'true' }) });
    return `${origin}/${query.size ? `?${query}` : ''}`;
  },
} satisfies SiteBackground;
