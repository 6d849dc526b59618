import { createServer, request } from 'node:http';

/**
 * Stands before a real server and passes everything on unchanged, keeping `{path, body, status, answer, closed}` for
 * each request. One that `stall(exchange)` picks gets no answer, as from a slow model.
 */
export async function recordTraffic(target: string) {
  const traffic = { exchanges: [], stall: undefined };
  const server = createServer(async (incoming, outgoing) => {
    const body = Buffer.concat(await incoming.toArray());
    const exchange = { path: incoming.url, body: body.toString(), status: 0, answer: '', closed: false };
    traffic.exchanges.push(exchange);
    outgoing.on('close', () => (exchange.closed = true));
    if (traffic.stall?.(exchange)) return;
    const { method, headers } = incoming;
    const onward = request(target + incoming.url, { method, headers, agent: false }, (response) => {
      exchange.status = response.statusCode;
      response.on('data', (data) => (exchange.answer += data));
      response.pipe(outgoing.writeHead(response.statusCode, response.headers));
    });
    onward.on('error', () => outgoing.destroy()).end(body);
    outgoing.on('close', () => onward.destroy());
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const stop = () => new Promise((closed) => server.close(closed).closeAllConnections());
  return Object.assign(traffic, { origin: `http://127.0.0.1:${server.address().port}`, stop });
}
