import { isVisible, type Message, type Part, spokenText } from '../conversation/model';
import type { Material } from './exact/bulky';
import { parseWork } from './exact/work-blocks';
import type { Work } from './exact/works';
import type { Excerpt } from './excerpts/excerpt';
import { type Line, parseLine } from './excerpts/lines';
import type { Block } from './format';
import { type ParsedNote, parseNote } from './parse-note';
import { splitFences } from './text/blocks';

export type CarriedLine = Line & Pick<Excerpt, 'section'>;

/** A chat with each earlier note in it taken apart, so that the next note merges it rather than quotes it. */
export interface Flattened {
  messages: Message[];
  /** For each message, the index of the one that it came from. */
  origins: number[];
  /** How many messages were written, in this chat and those before it. */
  total: number;
  notes: ParsedNote[];
  carried: Map<Message, CarriedLine[]>;
  works: Work[];
  material: Material[];
}

export const LIST_SECTIONS = ['goal', 'rules', 'history', 'open'] as const;

export function linesIn(blocks: Block[] = []): string[] {
  return blocks.flatMap(({ text }) => text.split('\n')).filter((line) => line.trim());
}

export function noteIn(message: Message): ParsedNote | undefined {
  return message.role === 'user' ? parseNote(spokenText(message)) : undefined;
}

function carriedLines({ sections, phrases }: ParsedNote): CarriedLine[] {
  return LIST_SECTIONS.flatMap((section) =>
    linesIn(sections[section])
      .filter((line) => line.trim() !== phrases.began)
      .map((line) => ({ ...parseLine(line, phrases), section })),
  );
}

/** The turns that a note carried word for word become messages again. */
function turnsOf({ sections, phrases }: ParsedNote, holder: Message): Message[] {
  return [...(sections.recent ?? []), ...(sections.stopped ?? [])].flatMap(({ label, text }): Message[] => {
    if (!label) return [];
    const role = (['user', 'assistant'] as const).find((key) => label.split(' [')[0] === phrases.speakers[key]);
    const name = label.replace(/^[^:]*:? ?/, '');
    const part: Part = role ? { type: 'text', text } : { type: 'tool', name, text: splitFences(text)[0]?.text ?? '' };
    return [{ id: holder.id, parent: null, role: role ?? 'tool', parts: [part] }];
  });
}

export function flatten(messages: readonly Message[]): Flattened {
  const flat: Flattened = {
    messages: [],
    origins: [],
    total: 0,
    notes: [],
    carried: new Map(),
    works: [],
    material: [],
  };
  let confirming = false;
  for (const [origin, message] of messages.entries()) {
    const add = (added: Message): void => {
      flat.messages.push(added);
      flat.origins.push(origin);
    };
    const note = noteIn(message);
    if (!note) {
      if (isVisible(message)) flat.total++;
      // The reply to a bare note only confirms it.
      if (!(confirming && message.role === 'assistant' && spokenText(message).length < 600)) add(message);
      confirming &&= !isVisible(message);
      continue;
    }
    const holder: Message = { ...message, parts: [] };
    const { work = [], material = [] } = note.sections;
    flat.total += note.messages;
    flat.notes.push(note);
    flat.carried.set(holder, carriedLines(note));
    flat.works.push(...work.flatMap((block) => parseWork(block, flat.messages.length, note.phrases)));
    for (const { label, text } of material) {
      flat.material.push({
        kind: 'pasted',
        name: '',
        label,
        text: splitFences(text)[0]?.text ?? '',
        messageId: message.id,
      });
    }
    add(holder);
    turnsOf(note, message).forEach(add);
    const rest = message.parts.filter((part) => part.type !== 'text');
    if (note.draft || rest.length) add({ ...message, parts: [{ type: 'text', text: note.draft }, ...rest] });
    confirming = !note.draft;
  }
  return flat;
}
