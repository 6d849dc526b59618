import { t } from '../../../lib/i18n';
import { isLoopback, parseAddress } from '../../../lib/summarizers/address';
import type { ModelInfo } from '../../../lib/summarizers/client';
import { isFree } from '../../../lib/summarizers/prices';
import type { Draft } from '../../../lib/summarizers/setup/service';
import { formatDollars } from '../../../lib/summarizers/wording';

function typedUrl({ provider, address }: Draft): URL | undefined {
  try {
    return new URL(parseAddress(address, provider));
  } catch {
    return undefined;
  }
}

/** Where chats will be sent, in plain words. */
export function destinationText(draft: Draft): string {
  const { provider } = draft;
  if (provider === 'built-in')
    return t('Chats stay on this device. The browser may first download its model, which takes several GB.');
  const url = typedUrl(draft);
  if (!url) return t('Chats will be sent to the address that you give.');
  const { host } = url;
  if (isLoopback(url)) return t('Chats will be sent to {host}, on this computer.', { host });
  const sent = t('Chats will be sent to {host}.', { host });
  if (url.protocol === 'http:') return `${sent} ${t('That connection is not encrypted.')}`;
  if (provider === 'gemini') return `${sent} ${t('Google may train on what is sent with a free key.')}`;
  if (provider === 'openrouter') return `${sent} ${t('It passes them only to providers that do not collect data.')}`;
  return sent;
}

export function priceText({ price }: ModelInfo): string {
  if (!price) return t('price unknown');
  if (isFree(price)) return t('no charge');
  return t('{input} in, {output} out per million tokens', {
    input: formatDollars(price.input),
    output: formatDollars(price.output),
  });
}
