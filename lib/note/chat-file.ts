import { linkInOrder } from '../conversation/branch';
import type { Message, Part, Role } from '../conversation/model';

const ROLES = new Map<string, Role>([
  ['user', 'user'],
  ['human', 'user'],
  ['assistant', 'assistant'],
  ['model', 'assistant'],
  ['system', 'system'],
  ['developer', 'system'],
  ['tool', 'tool'],
  ['function', 'tool'],
]);

type Fields = Record<string, unknown>;

function fields(value: unknown): Fields {
  return typeof value === 'object' && value ? (value as Fields) : {};
}

function readContent(content: unknown, place: string): Part[] {
  if (typeof content === 'string') return [{ type: 'text', text: content.replace(/\r\n?/g, '\n') }];
  if (!Array.isArray(content)) throw new Error(`${place} needs "content": a string or a list of text parts.`);
  return content.flatMap((part): Part[] => {
    const { type, text = part } = fields(part);
    if (typeof text === 'string') return readContent(text, place);
    if (typeof type !== 'string' || type.endsWith('text')) throw new Error(`${place} has a part with no "text".`);
    return [type.includes('image') ? { type: 'image' } : { type: 'unknown', kind: type }];
  });
}

function readMessage(value: unknown, index: number): Omit<Message, 'parent'> {
  const place = `Message ${index + 1}`;
  const { role: given, content, name, tool_calls } = fields(value);
  const role = ROLES.get(String(given).normalize('NFKC').trim().toLowerCase());
  if (!role) {
    const found = given === undefined ? 'no "role"' : `the role ${JSON.stringify(given).slice(0, 40)}`;
    throw new Error(`${place} has ${found}. Use user, assistant, system or tool.`);
  }
  const calls = (Array.isArray(tool_calls) ? tool_calls : []).map((call): Part => {
    const called = fields(fields(call).function);
    return { type: 'tool', name: String(called.name ?? 'tool'), text: String(called.arguments ?? '') };
  });
  const said = content === null || (calls.length && content === undefined) ? [] : readContent(content, place);
  const parts = said.map(
    (part): Part =>
      role === 'tool' && part.type === 'text' ? { type: 'tool', name: String(name ?? 'tool'), text: part.text } : part,
  );
  return { id: String(index + 1), role, parts: [...parts, ...calls] };
}

/** Reads `[{role, content}]`, alone or as the `messages` of an OpenAI-format request. */
export function readChatFile(json: string): Message[] {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    throw new Error(`The file is not valid JSON: ${(error as Error).message}`);
  }
  const list = Array.isArray(data) ? data : fields(data).messages;
  if (!Array.isArray(list)) throw new Error('The file must hold a list of messages: [{"role": …, "content": …}].');
  if (!list.length) throw new Error('The file holds no messages.');
  return linkInOrder(list.map(readMessage));
}
