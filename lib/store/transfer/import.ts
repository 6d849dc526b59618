import { isVisible, type Message } from '../../conversation/model';
import { HistoryError, type HistoryPage } from '../../sites/background-contract';
import { parseConversation as parseChatGpt } from '../../sites/chatgpt/parse';
import { parseConversation as parseClaude } from '../../sites/claude/parse';
import { at, textAt, timeAt } from '../../sites/json';
import { chatKey } from '../chat-key';
import { IMPORTED_ACCOUNT } from '../chat-records';
import { chats, putTranscript, TRANSCRIPT_TABLES } from '../chats';
import { db } from '../db';
import { type Layers, resolveSettings } from '../settings';
import { isBackupOpening } from './backup-format';
import { BadFile, type FileFault } from './bad-file';
import { type ExportFile, exportFiles } from './export-files';
import { jsonItems } from './json-items';
import { isBetter, withStoredTurns } from './merge';

export type SkipReason = 'current' | 'empty' | 'temporary' | 'unkept' | 'unknown';

export interface ImportReport {
  added: number;
  updated: number;
  messages: number;
  /** For each reason, how many chats, and the first titles. */
  skipped: Partial<Record<SkipReason, { count: number; titles: string[] }>>;
  /** Blocks of a type that we do not know, of which only the text was taken. */
  unknownBlocks?: { count: number; kinds: string[] };
  /** Files that could not be read, or not to their end. */
  faults: { file: string; fault: FileFault }[];
}

const TITLES_KEPT = 50;
const KINDS_KEPT = 10;

const FORMATS = [
  { site: 'claude', marks: ['chat_messages'], ids: ['uuid'], address: 'https://claude.ai/chat/', parse: parseClaude },
  {
    site: 'chatgpt',
    marks: ['mapping', 'conversation_id'],
    ids: ['conversation_id', 'id'],
    address: 'https://chatgpt.com/c/',
    parse: parseChatGpt,
  },
];

function parseOrNothing(parse: (item: unknown) => HistoryPage, item: unknown): HistoryPage | undefined {
  try {
    return parse(item);
  } catch (error) {
    if (error instanceof HistoryError) return undefined;
    throw error;
  }
}

async function importChat(
  item: unknown,
  layers: Layers,
): Promise<SkipReason | { isNew: boolean; messages: Message[] }> {
  const format = FORMATS.find(({ marks }) => marks.some((mark) => at(item, mark) !== undefined));
  const chatId = format?.ids.map((name) => textAt(item, name)).find(Boolean);
  if (!format || !chatId?.isWellFormed()) return 'unknown';
  const { site, address, parse } = format;
  if (!resolveSettings(layers, { site }).values.keepTranscripts) return 'unkept';
  const page = parseOrNothing(parse, item);
  if (!page?.messages.some((message) => isVisible(message) && message.parts.length)) return 'empty';
  if (page.temporary) return 'temporary';

  const { messages, reachesStart, title, model, project, extra } = page;
  const changedAt = messages.reduce(
    (latest, { time = 0 }) => Math.max(latest, time),
    timeAt(item, 'update_time') ?? timeAt(item, 'updated_at') ?? 0,
  );
  return db.transaction('rw', TRANSCRIPT_TABLES, async () => {
    const local = await chats.get({ site, chatId });
    const offered = { whole: reachesStart, time: changedAt };
    if (!isBetter(offered, local)) return 'current';
    const identity = local ?? {
      key: chatKey(site, IMPORTED_ACCOUNT, chatId),
      site,
      account: IMPORTED_ACCOUNT,
      chatId,
      url: address + encodeURIComponent(chatId),
    };
    const renewedAt = Date.now();
    const openedAt = Math.min(Math.max(changedAt, local?.openedAt ?? 0) || renewedAt, renewedAt);
    const { coverage, messages: merged } = await withStoredTurns(messages, offered, local);
    const row = { model, project, extra, ...identity, title, coverage, openedAt, renewedAt } as const;
    await putTranscript(row, merged);
    return { isNew: !local, messages };
  });
}

function noteUnknownBlocks(messages: Message[], report: ImportReport): void {
  for (const part of messages.flatMap(({ parts }) => parts)) {
    if (part.type !== 'unknown') continue;
    const { count = 0, kinds = [] } = report.unknownBlocks ?? {};
    report.unknownBlocks = {
      count: count + 1,
      kinds: [...new Set([...kinds, part.kind.slice(0, 60)])].slice(0, KINDS_KEPT),
    };
  }
}

async function importFile(
  file: ExportFile,
  layers: Layers,
  report: ImportReport,
  onBytes: (count: number) => void,
): Promise<void> {
  const skip = (reason: SkipReason, item: unknown): void => {
    report.skipped[reason] ??= { count: 0, titles: [] };
    const skipped = report.skipped[reason];
    const title = textAt(item, 'title') ?? textAt(item, 'name');
    skipped.count++;
    if (title && skipped.titles.length < TITLES_KEPT) skipped.titles.push(title.slice(0, 200));
  };
  let items = 0;
  let unknown = 0;
  for await (const item of jsonItems(file.open(), onBytes)) {
    if (!items++ && isBackupOpening(item)) throw new BadFile('is-backup');
    const outcome = await importChat(item, layers);
    if (outcome === 'unknown') unknown++;
    if (typeof outcome === 'string') {
      skip(outcome, item);
    } else {
      report[outcome.isNew ? 'added' : 'updated']++;
      report.messages += outcome.messages.filter(isVisible).length;
      noteUnknownBlocks(outcome.messages, report);
    }
  }
  if (unknown === items) throw new BadFile('no-chats');
}

/** Each chat is stored as it is read, so an import that stops keeps what it has, and can be run again. */
export async function importExports(
  chosen: File[],
  layers: Layers,
  onProgress: (share: number) => void,
): Promise<ImportReport> {
  const report: ImportReport = { added: 0, updated: 0, messages: 0, skipped: {}, faults: [] };
  const noting = (file: string) => (error: unknown) => {
    if (!(error instanceof BadFile)) throw error;
    report.faults.push({ file, fault: error.fault });
    return [];
  };
  const files: ExportFile[] = [];
  for (const file of chosen) files.push(...(await exportFiles(file, file.name).catch(noting(file.name))));
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let bytes = 0;
  for (const file of files) {
    await importFile(file, layers, report, (count) => {
      bytes += count;
      onProgress(bytes / total);
    }).catch(noting(file.name));
  }
  return report;
}
