/** The server keeps no chats. They are in the page's IndexedDB, which we only read. */

/** A path that no server sees: the page answers it from that database. */
export const STORED_CHAT = '/stored-chat/';

/** An upgraded profile may hold both. */
const DATABASES = ['LlamaUi', 'LlamacppWebui'];
const MEDIA = ['base64Url', 'base64Data'];

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function withoutMedia(key: string, value: unknown): unknown {
  if (key === 'images' && Array.isArray(value)) return value.map(() => 0);
  return MEDIA.includes(key) ? undefined : value;
}

export async function readStoredChat(id: string): Promise<Response> {
  // Opening a name that is not there would create it.
  const present = await indexedDB.databases();
  const name = DATABASES.find((known) => present.some((database) => database.name === known));
  if (!name) return new Response(null, { status: 404 });
  const database = await resultOf(indexedDB.open(name));
  try {
    const stores = database.transaction(['conversations', 'messages']);
    const [conversation, messages] = await Promise.all([
      resultOf(stores.objectStore('conversations').get(id)),
      resultOf(stores.objectStore('messages').index('convId').getAll(id)),
    ]);
    return new Response(JSON.stringify({ conversation, messages }, withoutMedia), { status: conversation ? 200 : 404 });
  } finally {
    database.close();
  }
}
