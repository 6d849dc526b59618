import { spokenText } from '../conversation/model';
import { LIST_SECTIONS } from './earlier-notes';
import type { Material } from './exact/bulky';
import { cappedList } from './exact/lists';
import { materialBlocks } from './exact/material';
import { sizeOfBlocks, workBlocks } from './exact/work-blocks';
import type { Work } from './exact/works';
import type { Excerpt } from './excerpts/excerpt';
import { formatLines, linesOf } from './excerpts/lines';
import type { Block, Draft } from './format';
import { DEFAULT_CAPS, type Note, type NoteRequest, type Preset } from './request';
import { IN_HAND_MESSAGES, type Scope, type Sources } from './sources';
import { fence } from './text/blocks';
import { clipLine, shrinkToFit } from './text/size';

/** Shares of the room that each part is sure of. What one part leaves, the others take. */
const WORK_SHARE: Record<Preset, number> = { general: 0.3, coding: 0.45, writing: 0.4, research: 0.2, learning: 0.15 };
const WORK_IN_HAND_SHARE = 0.65;
const MATERIAL_SHARE = { attached: 0.3, inHand: 0.15, past: 0.05 };
const LIST_SHARE = 0.025;
const VOICE_SHARE = 0.06;
const HEADING_TOKENS = 9;
const SMALL_NOTE = 2800;

export type Layout = Pick<Note, 'files' | 'sources'> & Pick<Draft, 'sections'>;

function voiceSample({ works }: Sources, { flat, cut, size, phrases }: Scope, room: number): Block[] {
  const document = works.map(({ versions }) => versions.at(-1)).findLast((work) => work?.isDocument && !work.outlined);
  const reply = flat.messages
    .slice(0, cut)
    .findLast((message) => message.role === 'assistant' && spokenText(message).length > 400);
  const earlier = flat.notes.at(-1)?.sections.voice;
  const prose = (document?.text ?? (reply && spokenText(reply)))?.replace(/^#.*\n+/, '');
  if (earlier && sizeOfBlocks(earlier, size) <= room * 1.5) return earlier;
  const text = prose && shrinkToFit((chars) => fence(clipLine(prose, chars)), Math.min(room, 300), size);
  return text ? [{ label: phrases.speakers.assistant, text }] : [];
}

/** Shares out the room that the pins, the recent turns and the note's own words leave. */
export function layOut(request: NoteRequest, scope: Scope, sources: Sources, room: number, recent: Block[]): Layout {
  const { preset = 'general', previewKb = 10, caps = DEFAULT_CAPS, purpose } = request;
  const { size, phrases, cut } = scope;
  const sections: Draft['sections'] = {};
  let left = room;
  const place = (key: keyof Draft['sections'], blocks: Block[]): void => {
    if (blocks.length) left -= HEADING_TOKENS + sizeOfBlocks(blocks, size);
    sections[key] = blocks;
  };
  // The last exchange may stand in the note in shortened form while it is also summarized.
  const last = new Set(scope.flat.messages.slice(-2));
  const glimpse = recent.map(({ text }) => text.replaceAll('**', '')).join('\n');
  const glimpsed = ({ message, text }: Excerpt): boolean => last.has(message) && glimpse.includes(text);
  const wanted = sources.pick(room, glimpsed);
  const free = room - wanted.essential - HEADING_TOKENS * 6;
  const spare = (): number => left - wanted.worthwhile - HEADING_TOKENS * 4;
  if (preset === 'writing') place('voice', voiceSample(sources, scope, free * VOICE_SHARE));

  const isShown = ({ at, inline }: Work): boolean => at >= cut && (inline || purpose === 'in-place');
  const inHand = new Set(scope.flat.messages.slice(Math.max(0, cut - IN_HAND_MESSAGES)).map(({ id }) => id));
  const shareOf = ({ kind, messageId }: Material): number =>
    MATERIAL_SHARE[kind === 'file' ? 'attached' : inHand.has(messageId) ? 'inHand' : 'past'];
  const materialShare = sources.material.reduce((most, item) => Math.max(most, shareOf(item)), 0);
  const reserved = free * materialShare;
  // In a small note the facts of a long chat come before all but the work in hand.
  const scale = preset === 'general' ? Math.min(1, Math.max(0.3, (room - SMALL_NOTE) / SMALL_NOTE)) : 1;
  const workRoom = Math.max(free * WORK_SHARE[preset] * scale, spare() - reserved);
  const firstRoom = sources.works[0]?.name ? free * WORK_IN_HAND_SHARE : 0;
  const lineages = [...sources.works, ...(spare() > 0 ? sources.examples : [])];
  const works = workBlocks(lineages, { room: workRoom, firstRoom }, isShown, size, phrases);
  place('work', works.blocks);
  const quoted = new Set(
    works.whole.flatMap(({ at, isDocument, inline }) => (isDocument && inline && scope.flat.messages[at]) || []),
  );

  const materialRoom = Math.min(
    left - wanted.essential,
    Math.max(free * materialShare, spare() - free * LIST_SHARE * 3),
  );
  const { blocks, whole } = materialBlocks(sources.material, materialRoom, previewKb, size, phrases);
  place('material', blocks);

  const files = sources.files.filter((name) => !whole.some((item) => item.kind === 'file' && item.name === name));
  const listRoom = (share: number): number => Math.max(free * LIST_SHARE * share, spare() / 2);
  const fileList = cappedList(files, caps.files, listRoom(4), size);
  const unlisted = files.length - (fileList[0]?.text.split('\n').length ?? 0);
  place('files', unlisted ? [...fileList, { text: `(${phrases.more.replace('{n}', String(unlisted))})` }] : fileList);
  const present = [...wanted.chosen, ...blocks].map(({ text }) => text).join('\n');
  const absent = (entries: string[], key: RegExp): string[] =>
    entries.slice(-200).filter((entry) => !present.includes(key.exec(entry)?.[0] ?? entry));
  place('links', cappedList(absent(sources.links, /\S+$/), caps.links, listRoom(preset === 'research' ? 5 : 1), size));
  place('errors', cappedList(absent(sources.errors, /.{1,30}$/), caps.errors, listRoom(1), size));

  const headings = new Set(wanted.chosen.map(({ section }) => section)).size * HEADING_TOKENS;
  const { chosen } =
    wanted.used <= left - headings && !quoted.size
      ? wanted
      : sources.pick(left - headings, (excerpt) => glimpsed(excerpt) || quoted.has(excerpt.message));
  const traces: Note['sources'] = [];
  for (const key of LIST_SECTIONS) {
    const lines = linesOf(
      chosen.filter(({ section }) => section === key),
      request.count ?? size,
    );
    for (const { text, messageId } of lines) traces.push({ text, messageId });
    const text = formatLines(lines, phrases, request.count ?? size);
    if (text) sections[key] = [{ text: key === 'goal' ? `${phrases.began}\n${text}` : text }];
  }
  return { sections, files, sources: traces };
}
