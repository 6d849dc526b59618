import { compileCues } from '../../note/languages/cues';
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
const cues = compileCues(LANGUAGES);
const CUES = { instruction: cues.standing, preference: cues.preference };

/** The sentences of a user's message that hold from then on, by the cues that a note goes by. */
export function standingSentences(message: string): StandingSentence[] {
  return userBlocks(message.slice(0, TYPED_CHARS), cues.quote)
    .flatMap(({ type, text }) => (type === 'prose' ? [...segmenter.segment(text)] : []))
    .flatMap(({ segment }) => {
      const sentence = segment.replace(/^[\s*•-]+/, '').trimEnd();
      const kind = (['instruction', 'preference'] as const).find((name) => CUES[name].test(sentence));
      return kind && sentence.length <= SENTENCE_CHARS ? { kind, text: sentence } : [];
    });
}
