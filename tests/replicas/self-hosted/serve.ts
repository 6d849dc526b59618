import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** A self-hosted app is plain HTTP on a port of its own. `answer` returns a `Response`, or nothing for 404. */
export async function serveApp(answer) {
  const server = createServer(async (incoming, outgoing) => {
    const gone = new AbortController();
    outgoing.on('close', () => gone.abort());
    const { pathname } = new URL(incoming.url, 'http://app');
    const request = { path: pathname, headers: incoming.headers, body: await text(incoming), signal: gone.signal };
    const response = (await answer(request)) ?? new Response('Not found', { status: 404 });
    outgoing.writeHead(response.status, [...response.headers].flat()).end(await response.text());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => new Promise((closed) => server.close(closed).closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

export function html(body: string): Response {
  const head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Chat</title>';
  return new Response(head + body, { headers: { 'content-type': 'text/html' } });
}
