import type { Meter } from '../chat/protocol';
import { t, tn } from '../i18n';

/** What the count leaves out. */
export function omissionTexts({ reading, siteName }: Meter): string[] {
  if (!reading) return [];
  const { uncountedFiles: files, unknownParts: unknown } = reading;
  return [
    files > 0 && tn(files, 'plus {count} file not counted', 'plus {count} files not counted'),
    unknown > 0 && tn(unknown, 'plus {count} item of an unknown kind', 'plus {count} items of an unknown kind'),
    reading.withheld && t('plus web pages that {site} does not show', { site: siteName }),
  ].filter((text) => typeof text === 'string');
}
