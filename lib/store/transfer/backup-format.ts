/**
 * A backup is one JSON list, an item a line: a header, a record for each chat, and an end mark. Each item is
 * `{data, check}`, where `check` is the hash of `data`. Released backups must restore for ever: to change the format,
 * raise the version and convert older items as they are read.
 */
import * as v from 'valibot';
import { hash } from '../../conversation/hash';
import type { Message } from '../../conversation/model';
import type { SummaryRow } from '../../summarizers/jobs/summaries';
import type { BranchRow, ChatRow } from '../chats';
import type { HandoffRow, NoteRow } from '../notes';
import type { Preferences } from '../preferences';
import type { StoredSettings } from '../settings';
import { BadFile, refuseIfTooLarge } from './bad-file';
import { jsonItems } from './json-items';

export const BACKUP_FORMAT = 'respool-backup';
export const BACKUP_VERSION = 1;

export interface Header {
  format: typeof BACKUP_FORMAT;
  version: number;
  createdAt: number;
  settings: StoredSettings;
  accounts: { key: string; plan: string }[];
  /** Unchecked: only a page can check them. */
  recipes?: unknown[];
}

export interface ChatRecord {
  chat: Omit<ChatRow, 'stored' | 'renewedAt'>;
  branch?: Omit<BranchRow, 'chat'>;
  messages: { version: string; message: Message }[];
  notes: NoteRow[];
  summaries: SummaryRow[];
  /** Those that lead from this chat. */
  handoffs: HandoffRow[];
  preferences?: Preferences;
}

const text = v.string();
const optionalText = v.optional(text);
const texts = v.array(text);
/** Chat keys are made of these, which takes whole characters. */
const keyPart = v.pipe(
  text,
  v.check((part) => part.isWellFormed()),
);
const time = v.number();
const address = v.pipe(text, v.regex(/^https?:\/\//), v.url());
const layer = v.optional(v.record(text, v.unknown()));
const carried = {
  pins: v.optional(texts),
  overrides: v.optional(v.array(v.object({ type: text, text, replacement: optionalText }))),
  preset: optionalText,
};

const headerSchema = v.object({
  settings: v.object({
    global: layer,
    sites: v.optional(v.record(text, layer)),
    models: v.optional(v.record(text, layer)),
  }),
  accounts: v.array(v.object({ key: text, plan: text })),
  recipes: v.optional(v.array(v.unknown())),
});

const messageSchema = v.object({
  id: text,
  role: v.picklist(['user', 'assistant', 'tool', 'system']),
  parts: v.array(v.object({ type: text, text: optionalText, name: optionalText })),
  time: v.nullish(time),
});

const recordSchema = v.object({
  chat: v.object({
    key: text,
    site: keyPart,
    account: keyPart,
    chatId: keyPart,
    url: address,
    title: optionalText,
    project: optionalText,
    coverage: v.picklist(['complete', 'partial']),
    openedAt: time,
  }),
  branch: v.optional(v.object({ versions: texts })),
  messages: v.array(v.object({ version: text, message: messageSchema })),
  notes: v.array(
    v.object({ id: text, text, tokens: v.number(), createdAt: time, versions: texts, files: texts, ...carried }),
  ),
  summaries: v.array(v.object({ id: text, text, span: text, covers: v.number(), createdAt: time })),
  handoffs: v.array(v.object({ id: text, note: text, createdAt: time, to: optionalText, toUrl: v.optional(address) })),
  preferences: v.optional(v.object({ ...carried, settings: layer })),
});

/** Fails to compile if a stored type changes so that a restore would refuse our own backup. */
export type Restorable<Saved extends v.InferInput<typeof recordSchema> = ChatRecord> = Saved;

const itemSchema = v.object({ data: v.unknown(), check: text });
const openingSchema = v.object({ data: v.object({ format: v.literal(BACKUP_FORMAT), version: v.number() }) });

export function isBackupOpening(item: unknown): boolean {
  return v.is(openingSchema, item);
}

export function backupLine(data: Header | ChatRecord | { chats: number }): string {
  return JSON.stringify({ data, check: hash(data) });
}

function isRecord(data: unknown): data is ChatRecord {
  if (!v.is(recordSchema, data)) return false;
  const held = new Set(data.messages.map(({ version }) => version));
  return (data.branch?.versions ?? []).every((version) => held.has(version));
}

function checked(item: unknown): unknown {
  if (!v.is(itemSchema, item) || hash(item.data ?? null) !== item.check) throw new BadFile('altered');
  return item.data;
}

function asHeader(item: unknown): Header {
  if (!v.is(openingSchema, item)) throw new BadFile('not-backup');
  if (item.data.version > BACKUP_VERSION) throw new BadFile('newer-backup');
  const data = checked(item);
  if (!v.is(headerSchema, data)) throw new BadFile('altered');
  return data as Header;
}

async function* itemsOf(file: Blob, onBytes: (count: number) => void): AsyncGenerator<unknown> {
  refuseIfTooLarge(file.size);
  if ((await file.slice(0, 2).text()) === 'PK') throw new BadFile('not-backup');
  yield* jsonItems(file.stream(), onBytes);
}

/** Reads no further than the first item. */
export async function readHeader(file: Blob): Promise<Header> {
  for await (const item of itemsOf(file, () => {})) return asHeader(item);
  throw new BadFile('not-backup');
}

/** Yields each chat and returns the header. Throws `BadFile` at the first sign of damage. */
export async function* readBackup(file: Blob, onBytes: (count: number) => void): AsyncGenerator<ChatRecord, Header> {
  const damaged = new BadFile('altered');
  let header: Header | undefined;
  let chats = 0;
  let ended = false;
  for await (const item of itemsOf(file, onBytes)) {
    if (!header) {
      header = asHeader(item);
      continue;
    }
    if (ended) throw damaged;
    const data = checked(item);
    if (isRecord(data)) {
      chats++;
      yield data;
    } else if (v.is(v.object({ chats: v.literal(chats) }), data)) {
      ended = true;
    } else {
      throw damaged;
    }
  }
  if (!header) throw new BadFile('not-backup');
  if (!ended) throw damaged;
  return header;
}
