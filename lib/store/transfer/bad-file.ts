import { t } from '../../i18n';

/** The most that an import or a restore takes. All lie far above real exports. */
const MAX_FILE_GB = 16;
const MAX_CHAT_MB = 256;
export const MAX_CHAT_CHARS = MAX_CHAT_MB * 2 ** 20;
export const MAX_DEPTH = 100;
export const MAX_ZIP_DEPTH = 2;

/** Files are read in a worker, which has no translations. So it names the fault, and the page words it. */
export const FILE_FAULTS = {
  empty: () => t('It is empty.'),
  'too-large': () => t('It is larger than the limit of {size} GB.', { size: MAX_FILE_GB }),
  'chat-too-large': () => t('A chat in it is larger than the limit of {size} MB.', { size: MAX_CHAT_MB }),
  'too-deep': () => t('It is nested more than {levels} levels deep.', { levels: MAX_DEPTH }),
  'not-json': () => t('It is not valid JSON in UTF-8, or it is damaged. Use the file as it was downloaded.'),
  'cut-short': () => t('It ends too early. It may not have been saved or downloaded in full.'),
  'bad-zip': () => t('The ZIP file is damaged or locked with a password. Download the export again.'),
  'nested-zip': () => t('It holds ZIP files inside ZIP files. Unpack it first.'),
  'no-chats': () =>
    t('It holds no chats from ChatGPT or Claude. Choose the files named “conversations”, or the ZIP that holds them.'),
  'is-backup': () => t('It is a Respool backup. Use Restore for it.'),
  'not-backup': () => t('It is not a Respool backup. For an export from ChatGPT or Claude, use Import.'),
  'newer-backup': () => t('It is from a newer Respool. Update Respool first.'),
  altered: () => t('It was changed or damaged after it was saved.'),
};

export type FileFault = keyof typeof FILE_FAULTS;

export class BadFile extends Error {
  constructor(readonly fault: FileFault) {
    super(FILE_FAULTS[fault]());
  }
}

export function refuseIfTooLarge(bytes: number): void {
  if (bytes > MAX_FILE_GB * 2 ** 30) throw new BadFile('too-large');
}
