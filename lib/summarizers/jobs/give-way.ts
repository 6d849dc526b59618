/** A server of one's own often has one slot, and the user's message must not queue behind our summary. */
import { isLoopback } from '../address';
import type { Model } from '../client';
import { pause } from '../retry';

/** In case the end of the reply is never reported. */
const LONGEST_HOLD_MS = 300_000;
const RECHECK_MS = 200;

const heldUntil = new Map<string, number>();
const inFlight = new Map<AbortController, string>();

function serverAt(address: string): string {
  const url = new URL(address);
  return isLoopback(url) ? `loopback:${url.port}` : url.host;
}

/** Drops our requests to this server, and holds back new ones until `carryOn`. Finished chunks are kept. */
export function giveWay(address: string): void {
  const server = serverAt(address);
  heldUntil.set(server, Date.now() + LONGEST_HOLD_MS);
  for (const [request, at] of inFlight) if (at === server) request.abort();
}

export function carryOn(address: string): void {
  heldUntil.delete(serverAt(address));
}

export function yielding(model: Model, address: string): Model {
  if (!address) return model;
  const server = serverAt(address);
  return {
    ...model,
    async complete(ask, signal) {
      for (;;) {
        while ((heldUntil.get(server) ?? 0) > Date.now()) await pause(RECHECK_MS, signal);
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
