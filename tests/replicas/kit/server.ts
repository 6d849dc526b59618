import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { generate } from 'selfsigned';
import { Site } from './site';
import type { SiteOptions } from './types';

export interface LoggedRequest {
  method: string;
  url: URL;
  headers: Headers;
  body: string;
  /** Made by a replica's own page, or by the browser in loading it. */
  fromPage: boolean;
  status?: number;
  /** When the answer had been written, in milliseconds since the epoch. */
  answeredAt?: number;
}

export type Handler = (request: Request, fromPage: boolean) => Response | undefined | Promise<Response | undefined>;

/** A `fetch` from a page or an extension says `cors`. */
function isBrowsersOwn({ url, headers }: LoggedRequest): boolean {
  return /\.(google|googleapis|gstatic|gvt1)\.com$/.test(url.hostname) && headers.get('sec-fetch-mode') !== 'cors';
}

/** One loopback HTTPS server for every host name. The browser is told to look for all of them here. */
export class Replicas {
  readonly log: LoggedRequest[] = [];
  private readonly handlers = new Map<string, Handler>();
  private readonly sites = new Map<string, Site>();

  private constructor(private readonly server: ReturnType<typeof createServer>) {
    server.on('request', (incoming, outgoing) =>
      this.serve(incoming, outgoing).catch((error) => {
        if (!outgoing.destroyed) console.error(error);
        outgoing.destroy();
      }),
    );
  }

  static async start(): Promise<Replicas> {
    const pems = await generate([{ name: 'commonName', value: 'replica' }], { keyType: 'ec', algorithm: 'sha256' });
    const server = createServer({ key: pems.private, cert: pems.cert, keepAliveTimeout: 0 }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    return new Replicas(server);
  }

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  /** Starts the replica in `tests/replicas/<id>/`, or returns the one that is running. */
  async site(id: string, options: Partial<SiteOptions> = {}): Promise<Site> {
    if (!this.sites.has(id)) {
      const { default: replica } = await import(new URL(`../${id}/server.ts`, import.meta.url).href);
      const site = new Site(id, replica, this.log);
      this.sites.set(id, site);
      for (const host of replica.hosts) this.mount(host, (request, fromPage) => site.handle(request, fromPage));
    }
    return this.sites.get(id).set(options);
  }

  /** Answers for a host name, such as a provider's API. No answer means 404. */
  mount(host: string, handler: Handler) {
    this.handlers.set(host, handler);
  }

  /** Requests to hosts that nothing was mounted for, other than those that the browser makes to its maker. */
  get strays(): LoggedRequest[] {
    return this.log.filter((request) => !this.handlers.has(request.url.hostname) && !isBrowsersOwn(request));
  }

  reset() {
    this.handlers.clear();
    this.sites.clear();
    this.log.length = 0;
  }

  close() {
    this.server.closeAllConnections();
    this.server.close();
  }

  private async serve(incoming: IncomingMessage, outgoing: ServerResponse) {
    const { method } = incoming;
    const url = new URL(`https://${incoming.headers.host}${incoming.url}`);
    const headers = new Headers(incoming.headers as Record<string, string>);
    const body = await buffer(incoming);
    const fromPage =
      headers.has('x-replica-page') ||
      headers.get('sec-fetch-mode') === 'navigate' ||
      url.pathname.startsWith('/__replica/');
    const entry: LoggedRequest = { method, url, headers, body: body.toString(), fromPage };
    this.log.push(entry);

    const gone = new AbortController();
    outgoing.on('close', () => gone.abort());
    const request = new Request(url, { method, headers, body: body.length ? body : undefined, signal: gone.signal });
    const response =
      (await this.handlers.get(url.hostname)?.(request, fromPage)) ?? new Response('Not found', { status: 404 });
    entry.status = response.status;
    // Whatever of a chat reaches the browser's cache is then the extension's doing.
    const caching = fromPage ? ['cache-control', 'no-store'] : [];
    outgoing.writeHead(response.status, [...response.headers, caching].flat());
    await pipeline(response.body ?? [], outgoing);
    entry.answeredAt = Date.now();
  }
}
