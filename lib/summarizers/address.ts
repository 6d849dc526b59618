import { t } from '../i18n';
import { isHosted, PROVIDER_IDS, PROVIDERS, type ProviderId } from './providers';

const ENDPOINT = /\/(chat\/completions|completions|models|messages|api\/(chat|generate|tags)|index\.html)$/i;

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$|\.localhost$/.test(hostname);
}

/** The API's base, from an address as someone would type or paste it. Throws an error that says what is wrong. */
export function parseAddress(typed: string, provider: ProviderId): string {
  const text = typed.normalize('NFKC').replace(/^[\s"'<]+|[\s"'>]+$/g, '');
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(text);
  const full = hasScheme ? text : `http://${text}`;
  const url = /^https?:/i.test(full) && URL.canParse(full) ? new URL(full) : undefined;
  // A bare number would be read as an IP address, and browsers let spaces and wildcards through in a host name.
  if (!url || /^\d+$/.test(text) || /[%*\s]/.test(url.hostname)) {
    const example = provider === 'ollama' ? 'localhost:11434' : 'localhost:8080';
    throw new Error(t('That is not a server’s address. Write one such as {example}.', { example }));
  }
  if (url.username || url.password)
    throw new Error(t('Leave the name and password out of the address, and give a key.'));
  // Servers print this as the address that they listen on.
  if (url.hostname === '0.0.0.0') url.hostname = '127.0.0.1';
  if (!hasScheme && isPublicName(url)) {
    url.protocol = 'https:';
  } else if (!hasScheme && provider === 'ollama' && !url.port) {
    url.port = '11434';
  }
  const path = url.pathname.replace(/\/+/g, '/').replace(/\/$/, '').replace(ENDPOINT, '').replace(/\/V1$/, '/v1');
  return url.origin + (provider === 'ollama' ? path.replace(/\/(v1|api)$/, '') : path || '/v1');
}

function isPublicName(url: URL): boolean {
  if (url.port) return url.port === '443';
  return /\.[a-z]+$/.test(url.hostname) && !/\.(local|localhost|lan|home|internal)$/.test(url.hostname);
}

/** The hosted API that an address belongs to. */
export function hostedProviderAt(address: string): ProviderId | undefined {
  const { origin } = new URL(address);
  return PROVIDER_IDS.find((id) => isHosted(id) && PROVIDERS[id].address?.startsWith(`${origin}/`));
}

/** The server's root, where it keeps the endpoints that are not OpenAI's. */
export function serverRoot(address: string): string {
  return address.replace(/\/v1$/, '');
}

/** A key as pasted, less whatever came along with it. Throws if it could not go in a header. */
export function parseKey(pasted: string): string {
  const key = pasted
    .replace(/^\s*(export\s+)?[A-Z_]*KEY\s*=/, '')
    .replace(/^[\s"'“”]*Bearer\s/i, '')
    .replace(/[\s\p{Cf}"'“”]/gu, '');
  if (/[^!-~]/.test(key)) throw new Error(t('The key holds characters that keys never have. Copy it again in full.'));
  return key;
}
