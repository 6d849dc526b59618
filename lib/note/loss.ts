import { isVisible, type Message, spokenText } from '../conversation/model';
import { flatten } from './earlier-notes';
import { formatLine } from './excerpts/lines';
import { type Mark, SECTIONS } from './languages/language';
import { parseNote } from './parse-note';
import { findSignature } from './signature';
import { userBlocks } from './text/blocks';
import { sentencesOf } from './text/sentences';
import { finderIn, type SpecificKind, specificsIn } from './text/specifics';

/** Something that is in the chat and not in the note. */
export interface Loss {
  term: string;
  kind: SpecificKind;
  /** The last sentence that holds it; the user's, if they used it. */
  passage: string;
  speaker: 'user' | 'assistant';
  messageId: string;
}

const MOST = 200;
const READ_CHARS = 40_000;
const WEIGHT = { user: 4, assistant: 1 };
const KIND_WEIGHT: Record<SpecificKind, number> = { path: 1.3, link: 1.3, number: 1, name: 1.1 };

// The report is made again at every pause in typing.
const mentions = new WeakMap<Message, Loss[]>();

function mentionsIn(message: Message): Loss[] {
  const speaker = message.role === 'user' ? 'user' : 'assistant';
  const found =
    mentions.get(message) ??
    sentencesOf(userBlocks(spokenText(message).slice(0, READ_CHARS), /$^/)).flatMap(({ text, lead }) => {
      const passage = lead && text.length < 80 ? `${lead.text} ${text}` : text;
      return specificsIn(text).map(({ term, kind }): Loss => ({ term, kind, passage, speaker, messageId: message.id }));
    });
  mentions.set(message, found);
  return found;
}

/** What the note left out, the likeliest to be missed first: the user's words, the often used and the recent. */
export function lossReport(messages: readonly Message[], noteText: string): Loss[] {
  const spoken = flatten(messages).messages.filter(isVisible);
  const ranked = new Map<string, { loss: Loss; uses: number; latest: number }>();
  for (const [index, message] of spoken.entries()) {
    for (const loss of mentionsIn(message)) {
      const key = loss.term.toLowerCase();
      const known = ranked.get(key);
      const better = !known || WEIGHT[loss.speaker] >= WEIGHT[known.loss.speaker];
      ranked.set(key, {
        loss: better ? loss : known.loss,
        uses: (known?.uses ?? 0) + 1,
        latest: index / spoken.length,
      });
    }
  }
  const kept = finderIn(noteText);
  const rank = ({ loss, uses, latest }: { loss: Loss; uses: number; latest: number }): number =>
    WEIGHT[loss.speaker] * KIND_WEIGHT[loss.kind] * Math.log(2 + uses) * (1 + latest);
  return [...ranked.values()]
    .filter(({ loss }) => !kept(loss.term))
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, MOST)
    .map(({ loss }) => loss);
}

/** Puts a passage back. It goes first in the history, where it cannot be taken to override a later line. */
export function restorePassage(noteText: string, { passage, speaker }: Pick<Loss, 'passage' | 'speaker'>): string {
  const [note, found] = [parseNote(noteText), findSignature(noteText)];
  if (noteText.includes(passage)) return noteText;
  if (!note || !found) return `${noteText.trimEnd()}\n\n> ${passage}`;
  const { phrases } = note;
  const line = formatLine({ text: passage, speaker, mark: 'restored' satisfies Mark, answers: false }, phrases);
  const heading = (key: (typeof SECTIONS)[number]): string => `## ${found.mark} ${phrases.headings[key]}`;
  const lines = noteText.split('\n');
  const at = (key: (typeof SECTIONS)[number]): number => lines.findIndex((other) => other.trimEnd() === heading(key));
  if (at('history') >= 0) return lines.toSpliced(at('history') + 1, 0, line).join('\n');
  const following = SECTIONS.slice(SECTIONS.indexOf('history')).map(at);
  const close = lines.findLastIndex((other) => other.startsWith(`${found.mark} `));
  const place = [...following, close].find((index) => index >= 0) ?? lines.length;
  return lines.toSpliced(place, 0, heading('history'), line, '').join('\n');
}
