import { BlobReader, BlobWriter, configure, type FileEntry, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { BadFile, MAX_ZIP_DEPTH, refuseIfTooLarge } from './bad-file';

// This already runs in a worker, and the browser inflates.
configure({ useWebWorkers: false });

/** One JSON file of an export. */
export interface ExportFile {
  name: string;
  size: number;
  open(): ReadableStream<Uint8Array>;
}

const CHAT_FILE = /(?:^|[/\\])conversations[^/\\]*\.(json|zip)$/i;

function openEntry(entry: FileEntry): ReadableStream<Uint8Array> {
  let fail: (reason: unknown) => void;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start(controller) {
      fail = (reason) => controller.error(reason);
    },
  });
  const writer = writable.getWriter();
  entry.getData(new WritableStream({ write: (chunk) => writer.write(chunk) }), { checkSignature: true }).then(
    () => writer.close().catch(fail),
    () => fail(new BadFile('bad-zip')),
  );
  return readable;
}

/** The files that hold chats: the file itself, or those in a ZIP and in the ZIPs that it holds. Media is never read. */
export async function exportFiles(blob: Blob, name: string, depth = 1): Promise<ExportFile[]> {
  refuseIfTooLarge(blob.size);
  if ((await blob.slice(0, 2).text()) !== 'PK') return [{ name, size: blob.size, open: () => blob.stream() }];
  if (depth > MAX_ZIP_DEPTH) throw new BadFile('nested-zip');

  const refuse = (): never => {
    throw new BadFile('bad-zip');
  };
  const entries = (await new ZipReader(new BlobReader(blob)).getEntries().catch(refuse))
    .filter((entry): entry is FileEntry => !entry.directory && CHAT_FILE.test(entry.filename))
    .sort((a, b) => a.filename.localeCompare(b.filename));
  refuseIfTooLarge(entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0));
  const files: ExportFile[] = [];
  for (const entry of entries) {
    const path = `${name}/${entry.filename}`;
    if (/\.json$/i.test(path)) files.push({ name: path, size: entry.uncompressedSize, open: () => openEntry(entry) });
    else files.push(...(await exportFiles(await entry.getData(new BlobWriter()).catch(refuse), path, depth + 1)));
  }
  if (!files.length) throw new BadFile('no-chats');
  return files;
}
