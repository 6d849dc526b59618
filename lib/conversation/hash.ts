import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import type { Message } from './model';

/** 80 bits of SHA-256 over the value's JSON. */
export function hash(value: unknown): string {
  return sha256(utf8ToBytes(JSON.stringify(value)))
    .subarray(0, 10)
    .toHex();
}

const contentHashes = new WeakMap<Message['parts'], string>();

/** Names what a message says, wherever it stands. */
export function contentHash({ parts }: Message): string {
  const known = contentHashes.get(parts) ?? hash(parts);
  contentHashes.set(parts, known);
  return known;
}

/** Names one immutable version of a message. */
export function versionOf(message: Message): string {
  const { parts, ...rest } = message;
  return hash([
    contentHash(message),
    Object.entries(rest)
      .filter(([, value]) => value !== undefined)
      .sort(),
  ]);
}

/** Names a run of messages by what was said in it, so an edit changes only the spans that hold it. */
export function spanHash(messages: readonly Message[]): string {
  return hash(messages.map((message) => [message.role, contentHash(message)]));
}
