/** Stands for the account on a site that names none. */
export const NO_ACCOUNT = '-';

export function chatKey(site: string, account: string, chatId: string): string {
  return [site, account, chatId].map(encodeURIComponent).join('/');
}

/** Where `storage.local` holds an ordinary chat's last meter, for the page to show before the worker wakes. */
export function lastMeterKey(site: string, chatId: string): string {
  return `meter:${site}:${chatId}`;
}
