/** Weighs the unsent draft. A key press only restarts a timer, and a short draft never wakes the background. */
import type { Hint, Meter } from '../../chat/protocol';
import type { Part } from '../../conversation/model';
import { t, tn, withComma } from '../../i18n';
import { formatTokens } from '../../meter/format';
import type { TokenFamily } from '../../meter/limits';
import { type ChatPage, chatClient } from '../chat-page';
import { isBlank, readDraft } from '../editor-text';
import { type Attachment, catchAttachments } from './attachments';

export interface Draft {
  tokens: number;
  /** For the tooltip. */
  text: string;
  warning?: Hint;
}

const PAUSE_MS = 500;
/** An arc for less than this share of the room could not be seen. */
const VISIBLE_SHARE = 0.01;
/** Few scripts take more. */
const MOST_TOKENS_A_CHARACTER = 2;

function warningFor({ reading, thresholds: { room }, limits }: Meter, tokens: number): Hint | undefined {
  const left = room - (reading?.tokens ?? 0);
  // A chat that is past its window already says so.
  if (left < 0 || tokens <= left) return undefined;
  const values = { tokens: formatTokens(tokens), left: formatTokens(left) };
  const text = limits.plans
    ? t('On the smallest plan this draft will not fit: it takes about {tokens} tokens, and {left} are left.', values)
    : t('This draft will not fit: it takes about {tokens} tokens, and {left} are left.', values);
  const fitsAfresh = tokens < room;
  return {
    id: 'draft',
    tone: 'warning',
    text: fitsAfresh ? text : `${text} ${t('Shorten it, or send it in parts.')}`,
    actions: fitsAfresh ? [{ label: t('Start fresh chat'), value: 'handoff' }] : [],
  };
}

function draftOf(meter: Meter, tokens: number, uncounted: number): Draft | undefined {
  const lines = [
    tokens > 0 && t('Draft: about {tokens} tokens', { tokens: formatTokens(tokens) }),
    uncounted > 0 && tn(uncounted, '{count} attached file not counted', '{count} attached files not counted'),
  ].filter((line) => line !== false);
  return lines.length ? { tokens, text: lines.reduce(withComma), warning: warningFor(meter, tokens) } : undefined;
}

export function gaugeDraft(page: ChatPage, show: (draft: Draft | undefined) => void): void {
  const { signal } = page;
  const attachments = new Map<string, Attachment>();
  /** Tokens by the text or attachment that they were counted for. Undefined where that cannot be told. */
  let known = new Map<string | Attachment, number | undefined>();
  let family: TokenFamily | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let round = 0;
  /** How many messages the chat had when something was last attached. */
  let attachedAt: number | undefined;

  const weigh = async (item: string | Attachment, { limits }: Meter): Promise<number | undefined> => {
    if (family === limits.family && known.has(item)) return known.get(item);
    const text = (words: string): { part: Part; times: number } => ({ part: { type: 'text', text: words }, times: 1 });
    const { part, times } = typeof item === 'string' ? text(item) : await item.read();
    if (part.type === 'file' && part.text === undefined) return undefined;
    return Math.round(times * (await chatClient.weigh({ part, limits })));
  };

  const measure = async (): Promise<void> => {
    const mine = ++round;
    const { meter, visit } = page;
    const editor = page.editor();
    // A site that shows its own count has the draft in it.
    if (!meter || !editor || visit?.tail.tokens !== undefined) return show(undefined);
    const text = readDraft(editor).trim();
    const { room } = meter.thresholds;
    const slack = Math.min(VISIBLE_SHARE * room, Math.abs(room - (meter.reading?.tokens ?? 0)));
    const attached = [...attachments.values()].filter((attachment) => attachment.isAttached(text));
    const items =
      text && (attached.length || text.length * MOST_TOKENS_A_CHARACTER > slack) ? [text, ...attached] : attached;
    const sizes = await Promise.all(items.map((item) => weigh(item, meter)));
    if (mine !== round) return;
    known = new Map(items.map((item, index) => [item, sizes[index]]));
    family = meter.limits.family;
    const tokens = sizes.reduce<number>((sum, size) => sum + (size ?? 0), 0);
    show(draftOf(meter, tokens, sizes.filter((size) => size === undefined).length));
  };

  const later = (): void => {
    if (!page.meter) return;
    clearTimeout(timer);
    // The background may be restarting. The next change asks again.
    timer = setTimeout(() => signal.aborted || measure().catch(() => {}), PAUSE_MS);
  };
  /** For changes other than typing. Most find the composer as empty as it was, and need no timer. */
  const recheck = (): void => {
    const editor = page.meter && page.editor();
    if (known.size || attachments.size || (editor && !isBlank(editor))) later();
  };
  const forget = (): void => {
    round++;
    attachments.clear();
    show(undefined);
  };

  let streaming = false;
  page.onLook.on(() => {
    const was = streaming;
    streaming = page.visit?.tail.streaming ?? false;
    // What was attached has just been sent.
    if (streaming && !was) forget();
    recheck();
  }, signal);
  page.onVisit.on(forget, signal);
  page.onMeter.on(() => {
    const messages = page.meter?.reading?.messages;
    attachedAt ??= messages;
    // A short reply can come and go between two looks.
    if (attachments.size && (messages ?? 0) >= (attachedAt ?? 0) + 2) forget();
    recheck();
  }, signal);
  addEventListener('input', later, { capture: true, passive: true, signal });
  catchAttachments(page, (key, attachment) => {
    attachments.set(key, attachment);
    attachedAt = page.meter?.reading?.messages;
    later();
  });
}
