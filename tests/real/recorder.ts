import { createServer, request } from 'node:http';

/** Stands before a real server and passes everything on unchanged, keeping `{path, body, status, answer}` for each request. */
export async function recordTraffic(target: string) {
  const exchanges = [];
  const server = createServer(async (incoming, outgoing) => {
    const body = Buffer.concat(await incoming.toArray());
    const exchange = { path: incoming.url, body: body.toString(), status: 0, answer: '' };
    exchanges.push(exchange);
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
  return { origin: `http://127.0.0.1:${server.address().port}`, exchanges, stop };
}
