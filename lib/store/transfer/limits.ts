import { t } from '../../i18n';

/** The most that an import or a restore takes. All lie far above real exports. */
export const MAX_FILE_GB = 16;
export const MAX_CHAT_MB = 256;
export const MAX_DEPTH = 100;
export const MAX_ZIP_DEPTH = 2;

const GB = 2 ** 30;
export const MB = 2 ** 20;

/** The file cannot be used. The message is for the user. */
export class BadFile extends Error {}

export function refuseIfTooLarge(bytes: number): void {
  if (bytes > MAX_FILE_GB * GB)
    throw new BadFile(t('It is larger than the limit of {size} GB.', { size: MAX_FILE_GB }));
}
