import { type Cues, compileCues } from '../../note/languages/cues';
import { LANGUAGES } from '../../note/languages/detect';
import { userBlocks } from '../../note/text/blocks';

export interface StandingSentence {
  kind: 'instruction' | 'preference';
  /** As it stands in the message. */
  text: string;
}

/** No one types a rule this far into a message. */
const TYPED_CHARS = 2000;
/** A sentence is shown whole, as a passage. */
const SENTENCE_CHARS = 600;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'sentence' });
/** Made on first use, since the worker loads this file at every waking. */
let cues: Cues | undefined;

/** The sentences of a user's message that hold from then on, by the cues that a note goes by. */
export function standingSentences(message: string): StandingSentence[] {
  cues ??= compileCues(LANGUAGES);
  const { quote, standing, preference } = cues;
  return userBlocks(message.slice(0, TYPED_CHARS), quote)
    .flatMap(({ type, text }) => (type === 'prose' ? [...segmenter.segment(text)] : []))
    .flatMap(({ segment }) => {
      const sentence = segment.replace(/^[\s*•-]+/, '').trimEnd();
      const kind = standing.test(sentence) ? 'instruction' : preference.test(sentence) ? 'preference' : undefined;
      return kind && sentence.length <= SENTENCE_CHARS ? { kind, text: sentence } : [];
    });
}
