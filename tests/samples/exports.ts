/** Small chats in the shapes of the sites' official exports. */
import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js';

const START = Date.UTC(2025, 2, 1, 10);

export function chatgptExport(id: string, title: string, texts: string[]) {
  const node = (at: number) => (at < 0 ? 'root' : `${id}-${at}`);
  const nodes = texts.map((text, at) => ({
    id: node(at),
    parent: node(at - 1),
    message: {
      id: node(at),
      author: { role: at % 2 ? 'assistant' : 'user' },
      create_time: START / 1000 + at * 60,
      content: { content_type: 'text', parts: [text] },
    },
  }));
  return {
    id,
    conversation_id: id,
    title,
    update_time: START / 1000 + texts.length * 60,
    current_node: node(texts.length - 1),
    mapping: Object.fromEntries([{ id: 'root', parent: null, message: null }, ...nodes].map((each) => [each.id, each])),
  };
}

export function claudeExport(uuid: string, name: string, texts: string[]) {
  const time = (at: number) => new Date(START + at * 60_000).toISOString();
  return {
    uuid,
    name,
    updated_at: time(texts.length),
    account: { uuid: 'account-1' },
    chat_messages: texts.map((text, at) => ({
      uuid: `${uuid}-${at}`,
      sender: at % 2 ? 'assistant' : 'human',
      text,
      content: [{ type: 'text', text }],
      created_at: time(at),
      attachments: [] as object[],
    })),
  };
}

export async function zipOf(files: Record<string, unknown>, options = {}): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false, ...options });
  for (const [name, content] of Object.entries(files)) {
    await zip.add(name, new BlobReader(content instanceof Blob ? content : new Blob([JSON.stringify(content)])));
  }
  return zip.close();
}
