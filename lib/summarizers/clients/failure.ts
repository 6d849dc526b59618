/** Turns each provider's way of saying no into one of our faults. */
import { t } from '../../i18n';
import { parseJson } from '../../sites/json';
import type { Connection } from '../client';
import { type Fault, SummarizerError } from '../errors';
import { isHosted, type ProviderId } from '../providers';

interface ErrorBody {
  error?: string | ErrorBody;
  message?: string;
  code?: number | string;
  n_prompt_tokens?: number;
  n_ctx?: number;
}

const TOO_LONG =
  /context[_ ](length|size|window)|prompt is too long|request_too_large|request too large|input token count.*exceeds|maximum model length/is;

function faultOf(provider: ProviderId, status: number, body: string): Fault {
  if (status === 401 && /\bCORS\b/.test(body)) return 'browser-blocked';
  if (status === 401 || /API_KEY_INVALID|authentication_error/.test(body)) return 'wrong-key';
  if (status === 429 && /PerDay|per-day/.test(body)) return 'daily-quota';
  if (status === 402 || /insufficient_quota|billing_error|credit balance|spend(ing)? limit|usage limits/i.test(body)) {
    return 'no-credit';
  }
  if (status === 403) return !isHosted(provider) && !body ? 'origin' : 'forbidden';
  if (status === 413 || TOO_LONG.test(body)) return 'too-long';
  if (status === 429 || /rate_limit/.test(body)) return 'rate-limited';
  if (status === 404 && (isHosted(provider) || /^\s*\{.*model/is.test(body))) return 'no-model';
  if (status === 404 || status === 405) return 'wrong-address';
  if (status === 200) return /overloaded/i.test(body) ? 'overloaded' : 'broken';
  return status === 408 || status === 409 || status >= 500 ? 'overloaded' : 'bad-request';
}

function retryAfterMs(headers: Headers | undefined, body: string): number | undefined {
  const after = headers?.get('retry-after') ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1] ?? '';
  const waits = [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ];
  return waits.find(Number.isFinite);
}

/** Some servers repeat the key that they were sent, whole or in part, and some the model's raw output. */
function detailOf(fault: Fault, said: string, key: string | undefined): string | undefined {
  if (fault === 'wrong-key') return key ? undefined : t('No key was given.');
  return (key ? said.replaceAll(key, '…') : said).replace(/\p{Cc}+/gu, ' ').slice(0, 300);
}

/** Without a `response`, the error arrived inside a stream. */
export function failure({ provider, key }: Connection, body: string, response?: Response): SummarizerError {
  const [outer] = [parseJson(body) as ErrorBody | ErrorBody[] | undefined].flat();
  const error: ErrorBody = typeof outer?.error === 'string' ? { message: outer.error } : (outer?.error ?? outer ?? {});
  const status = response?.status ?? (typeof error.code === 'number' ? error.code : 200);
  const fault = faultOf(provider, status, body);
  const said = typeof error.message === 'string' ? error.message : `HTTP ${status}`;
  const statedWindow = /context length (?:is|of only) (\d+)/.exec(said)?.[1];
  return new SummarizerError(fault, provider, {
    detail: detailOf(fault, said, key),
    retryAfterMs: retryAfterMs(response?.headers, body),
    promptTokens: error.n_prompt_tokens,
    window: error.n_ctx ?? (statedWindow ? Number(statedWindow) : undefined),
    begun: !response,
  });
}
