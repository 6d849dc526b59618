import { type Message, spokenText } from '../../conversation/model';
import type { CarriedLine } from '../earlier-notes';
import { errorLines } from '../exact/preview';
import type { Cues } from '../languages/cues';
import type { Language, Speaker } from '../languages/language';
import { splitFences, type TextBlock, userBlocks } from '../text/blocks';
import { Lexicon } from '../text/lexicon';
import { type Sentence, sentencesOf } from '../text/sentences';
import { clipLine } from '../text/size';
import { clausesOf, withoutFiller } from './clauses';
import type { Excerpt, Exchange, Reading } from './excerpt';

/** Of a very long text only the start and the end are read; it is carried or previewed as a whole elsewhere. */
const READ_CHARS = 24_000;
const READ_BLOCKS = 200;
/** In excerpts. Bounds the work on one exchange when one side speaks for thousands of messages. */
const LONGEST_TURN = 200;
const PASTE_SENTENCES = 12;
/** A list this short is quoted whole or not at all, since part of a list reads as all of it. */
const WHOLE_LIST_CHARS = 240;

interface ReadOptions {
  languages: Language[];
  cues: Cues;
  /** The lines of earlier notes, by the message that held each. */
  carried: Map<Message, CarriedLine[]>;
  /** A model's summary covers the messages before `covered`; those from `cut` on are recent. */
  covered: number;
  cut: number;
  /** Replies that hold a superseded version of a document. */
  skipped: Set<number>;
}

function bounded(all: TextBlock[]): TextBlock[] {
  const blocks = all.toSpliced(READ_BLOCKS, Math.max(0, all.length - READ_BLOCKS - 1));
  let left = READ_CHARS;
  return blocks.flatMap((block, index) => {
    if (block.type !== 'prose') return [block];
    const text = block.text.length <= left ? block.text : block.text.slice(0, left).replace(/[^\n.。]{0,400}$/, '');
    left -= Math.min(left, block.text.length);
    const end = text === block.text || index < blocks.length - 1 ? '' : /\n.*$/.exec(block.text.slice(-1000))?.[0];
    return [{ ...block, text: text + (end ?? '') }];
  });
}

/** Folds each short list, unless numbered, into the line that introduces it. */
function withShortListsJoined(sentences: Sentence[]): Sentence[] {
  const result: Sentence[] = [];
  for (let index = 0; index < sentences.length; index++) {
    const lead = sentences[index];
    if (!lead) continue;
    let end = index + 1;
    while (sentences[end]?.lead === lead) end++;
    const items = sentences.slice(index + 1, end);
    const text = `${lead.text.replace(/[:：.]?$/, ':')} ${items.map((item) => item.text).join('; ')}`;
    const complete =
      items[0]?.startsLine &&
      items.every((item) => !item.introduces && !item.numbered) &&
      !items.includes(sentences[end]?.lead as Sentence);
    if (items.length && complete && text.length <= WHOLE_LIST_CHARS) {
      result.push(Object.assign(lead, { text: text.replaceAll('.;', '.'), introduces: false }));
      index = end - 1;
    } else result.push(lead);
  }
  return result;
}

type Place = Pick<Exchange, 'shown' | 'recent'>;

class Reader {
  readonly exchanges: Exchange[] = [];
  private order = 0;

  constructor(
    readonly lexicon: Lexicon,
    private readonly cues: Cues,
  ) {}

  /** The exchange that the next message belongs to. */
  exchangeFor(speaker: Speaker, place: Place): Exchange {
    const last = this.exchanges.at(-1);
    if (
      last?.shown === place.shown &&
      (speaker === 'assistant' ? last.replies.length : last.replyChars ? Infinity : last.asks.length) < LONGEST_TURN
    )
      return last;
    return this.open(place);
  }

  /** A stray command, or a nudge to a reply that had hardly begun, starts nothing new. */
  resumes(text: string): boolean {
    const begun = (this.exchanges.at(-1)?.replyChars ?? Infinity) < WHOLE_LIST_CHARS;
    return text.length < 30 && (/^\/\w*$/.test(text) || (begun && this.cues.resume.test(text)));
  }

  readCarried(message: Message, lines: CarriedLine[], place: Place): void {
    let exchange = this.open(place);
    let previous: Excerpt | undefined;
    for (const { text, speaker, section, mark, answers } of lines) {
      if (!answers) exchange = this.open(place);
      this.lexicon.nextMessage(speaker === 'user');
      this.order++;
      const excerpt = Object.assign(this.add(text, speaker, message, exchange), { section, mark, kept: 'carried' });
      // They were chosen together, so they stay together.
      if (answers && previous) {
        excerpt.needs.push(previous);
        previous.needs.push(excerpt);
      }
      previous = excerpt;
      exchange.replyChars ||= 1;
    }
  }

  readUser(message: Message, exchange: Exchange): void {
    let own: TextBlock[] = [];
    for (const block of bounded(userBlocks(spokenText(message), this.cues.quote))) {
      const [error] = block.type === 'prose' ? [] : errorLines(block.text, 1);
      if (block.type !== 'paste') own.push(block);
      if (block.type !== 'paste' && !error) continue;
      this.readSentences(sentencesOf(own), 'user', message, exchange);
      own = [];
      const caption = exchange.asks.at(-1);
      const known = exchange.asks.length;
      if (error) this.add(clipLine(error, 240), 'pasted', message, exchange).bonus = 1;
      else this.readPaste(block.text, message, exchange);
      if (caption?.speaker === 'user') for (const pasted of exchange.asks.slice(known)) pasted.needs.push(caption);
    }
    this.readSentences(sentencesOf(own), 'user', message, exchange);
  }

  readAssistant(message: Message, exchange: Exchange): void {
    const blocks = bounded(splitFences(spokenText(message)));
    const sentences = withShortListsJoined(sentencesOf(blocks));
    this.readSentences(sentences, 'assistant', message, exchange);
    exchange.replyChars = sentences.reduce((sum, { text }) => sum + text.length, 0) || exchange.replyChars || 1;
  }

  /** A short paste is quoted whole, so that a command keeps its output. */
  private readPaste(pasted: string, message: Message, exchange: Exchange): void {
    const text = pasted
      .slice(0, 2000)
      .replace(/^> ?/gm, '')
      .replace(/[ \t]+/g, ' ')
      .trim();
    if (text.length <= WHOLE_LIST_CHARS) this.add(text.replace(/\s*\n\s*/g, '; '), 'pasted', message, exchange);
    else
      this.readSentences(sentencesOf([{ type: 'prose', text }]).slice(0, PASTE_SENTENCES), 'pasted', message, exchange);
  }

  private open(place: Place): Exchange {
    const exchange = { index: this.exchanges.length, asks: [], replies: [], replyChars: 0, ...place };
    this.exchanges.push(exchange);
    return exchange;
  }

  private readSentences(sentences: Sentence[], speaker: Speaker, message: Message, exchange: Exchange): void {
    const made = new Map<Sentence, Excerpt>();
    this.order++;
    for (const sentence of sentences) {
      const text = withoutFiller(sentence.text, this.cues);
      if (!/[^\s\p{P}]/u.test(text)) continue;
      const lead = sentence.lead && made.get(sentence.lead);
      let first: Excerpt | undefined;
      let before: Excerpt | undefined;
      for (const clause of speaker === 'user' ? clausesOf(text, this.cues) : [text]) {
        const excerpt = this.add(clause, speaker, message, exchange);
        excerpt.starts = first ? 'clause' : sentence.startsLine ? 'line' : 'sentence';
        excerpt.lead = first ?? lead;
        if (excerpt.lead) excerpt.needs.push(excerpt.lead);
        if (before && this.cues.relative.test(clause)) excerpt.needs.push(before);
        if (!first) excerpt.item = sentence.item;
        // "Created `themes.ts`, with:" says something by itself, where "Steps:" does not.
        const specific = excerpt.terms.some(
          ({ kind }) => kind === 'literal' || (kind === 'number' && speaker === 'user'),
        );
        const tells = speaker === 'user' ? specific || clause.length >= 60 : specific && excerpt.item;
        if (sentence.introduces && !tells) excerpt.weight = 0;
        first ??= excerpt;
        before = excerpt;
      }
      if (first) made.set(sentence, first);
    }
  }

  private add(text: string, speaker: Speaker, message: Message, exchange: Exchange): Excerpt {
    const excerpt: Excerpt = {
      text,
      speaker,
      message,
      exchange,
      order: this.order++,
      starts: 'line',
      terms: this.lexicon.learn(text),
      section: 'history',
      weight: 1,
      bonus: 0,
      needs: [],
      // One shape for all of them keeps a long chat fast.
      mark: undefined,
      dropped: false,
      kept: undefined,
      lead: undefined,
      item: undefined,
    };
    (speaker === 'assistant' ? exchange.replies : exchange.asks).push(excerpt);
    return excerpt;
  }
}

export function readChat(messages: readonly Message[], options: ReadOptions): Reading {
  const { languages, cues, carried, covered, cut, skipped } = options;
  const reader = new Reader(new Lexicon(languages), cues);
  for (const [index, message] of messages.entries()) {
    const lines = carried.get(message);
    const place = { shown: index < covered || index >= cut, recent: index >= cut };
    if (lines) reader.readCarried(message, lines, place);
    if (lines || message.hidden || (message.role !== 'user' && message.role !== 'assistant')) continue;
    if (message.role === 'user' && reader.resumes(spokenText(message).trim())) continue;
    const exchange = reader.exchangeFor(message.role, place);
    reader.lexicon.nextMessage(message.role === 'user');
    if (message.role === 'user') reader.readUser(message, exchange);
    else if (skipped.has(index)) exchange.replyChars ||= 1;
    else reader.readAssistant(message, exchange);
  }
  return { exchanges: reader.exchanges, lexicon: reader.lexicon, cues };
}
