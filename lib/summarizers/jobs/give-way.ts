/** A server of one's own often has one slot, and the user's message must not queue behind our summary. */
import { isLoopback } from '../address';
import type { Model } from '../client';
import { pause } from '../retry';

/** In case the end of the reply is never reported. */
const LONGEST_HOLD_MS = 300_000;
const RECHECK_MS = 200;

/** By the site that the user has sent from. */
const holds = new Map<string, { server: string; until: number }>();
const inFlight = new Map<AbortController, string>();

function serverAt(address: string): string {
  const url = new URL(address);
  return isLoopback(url) ? `loopback:${url.port}` : url.host;
}

function isHeld(server: string): boolean {
  return [...holds.values()].some((hold) => hold.server === server && hold.until > Date.now());
}

/** Drops our requests to the server that answers this site, and holds back new ones until `carryOn`. */
export function giveWay(site: string, address: string): void {
  const server = serverAt(address);
  holds.set(site, { server, until: Date.now() + LONGEST_HOLD_MS });
  for (const [request, at] of inFlight) if (at === server) request.abort();
}

export function carryOn(site: string): void {
  holds.delete(site);
}

export function yielding(model: Model, address: string): Model {
  if (!address) return model;
  const server = serverAt(address);
  return {
    ...model,
    async complete(ask, signal) {
      for (;;) {
        while (isHeld(server)) await pause(RECHECK_MS, signal);
        const request = new AbortController();
        inFlight.set(request, server);
        try {
          return await model.complete(ask, AbortSignal.any([signal, request.signal]));
        } catch (error) {
          if (signal.aborted || !request.signal.aborted) throw error;
        } finally {
          inFlight.delete(request);
        }
      }
    },
  };
}
