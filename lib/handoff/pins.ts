/** A chat's pins: those of any note in it, however it got there, and its own, less those that were unpinned. */
import type { OpenChat } from '../chat/open-chat';
import { refreshTabs } from '../chat/tab';
import { hash } from '../conversation/hash';
import { isVisible, spokenText } from '../conversation/model';
import { t } from '../i18n';
import { noteBudget } from '../meter/thresholds';
import { estimateTokens } from '../meter/tokens';
import { parseNote } from '../note/parse-note';
import { type Preferences, updatePreferences } from '../store/preferences';

/** The rest of a note needs the other half. */
const PINS_SHARE = 0.5;

/** Sites escape and render Markdown, so a pin that has been through one is known by what remains without it. */
function core(pin: string): string {
  return hash(pin.replace(/[\s\\*_`#]+/g, '') || pin);
}

/** A chat's own pins, after these that came with a note. */
export function withCarried(carried: string[], { pins = [], unpinned = [] }: Preferences): string[] {
  const known = new Set([...pins.map(core), ...unpinned]);
  return [...new Set([...carried.filter((pin) => !known.has(core(pin))), ...pins])];
}

export function pinsOf({ conversation, preferences }: Pick<OpenChat, 'conversation' | 'preferences'>): string[] {
  const carried = (conversation?.messages ?? []).flatMap((message) =>
    message.role === 'user' && isVisible(message) ? (parseNote(spokenText(message))?.pins ?? []) : [],
  );
  return withCarried(carried, preferences);
}

/** The pins that a note holds now, each in its exact form unless it was edited. */
export function pinsLeftIn(note: string, pins: string[]): string[] {
  const exact = new Map(pins.map((pin) => [core(pin), pin]));
  return parseNote(note)?.pins.map((pin) => (pins.includes(pin) ? pin : (exact.get(core(pin)) ?? pin))) ?? pins;
}

/** Where requests are shortened, the page holds the pins for its next send. */
function replan({ inPlace, tab }: OpenChat): void {
  if (inPlace) void refreshTabs([tab.id]);
}

export async function pin(chat: OpenChat, given: string): Promise<void> {
  // The first line of a block of code keeps its indent.
  const lines = given
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
  const text = lines.includes('\n') ? lines : lines.trim();
  if (!text) throw new Error(t('Type or select the text to pin.'));
  const present = pinsOf(chat);
  if (present.includes(text)) return;
  const most = Math.floor(noteBudget(chat.settings.noteSize, chat.thresholds) * PINS_SHARE);
  const tokens = estimateTokens([...present, text].join('\n\n- '), chat.limits.family);
  if (tokens > most) {
    throw new Error(
      t('Pins would take {tokens} tokens, and the note has room for {most}. Pin less, or choose a larger note size.', {
        tokens,
        most,
      }),
    );
  }
  await updatePreferences(chat, ({ pins = [] }) => ({ pins: [...new Set([...pins, text])] }));
  replan(chat);
}

export async function unpin(chat: OpenChat, text: string): Promise<void> {
  await updatePreferences(chat, ({ pins = [], unpinned = [] }) => ({
    pins: pins.filter((pin) => pin !== text),
    unpinned: [...new Set([...unpinned, core(text)])],
  }));
  replan(chat);
}
