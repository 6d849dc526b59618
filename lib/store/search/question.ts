/** Tells by cue words what kind of answer a question is after. */

/**
 * `assistant` is after something that a reply said, and `past` after something that the user said or did. `summary` and
 * `order` span a chat: what was worked out in it, and when each matter came up. Any other question is about the `present`.
 */
export type QuestionKind = 'summary' | 'order' | 'assistant' | 'past' | 'present';

/** The first that matches decides. */
const CUES: [QuestionKind, RegExp][] = [
  [
    'order',
    /\b(?:(?:what|which) order|order in which|chronolog|timeline of|en qu[eé] orden|em que ordem|dans quel ordre|welcher reihenfolge)|什么顺序|按.{0,2}顺序|どの順|時系列/i,
  ],
  [
    'summary',
    /\b(?:summari[sz]e|(?:summary|overview|recap) of|recap|sum up|over time|resum(?:en|o|a|ir) |résume|zusammenfass|fasse? .*zusammen)|总结|概括|要約|まとめ/i,
  ],
  [
    'assistant',
    /\bdid you\b|\byou (?:\w+ed|said|gave|wrote|told|made|sent)\b|\byour (?:answer|reply|advice|suggestion|code)|\b(?:dijiste|sugeriste|hast du|as-tu|avez-vous|você (?:disse|sugeriu))\b|你(?:说|推荐|建议|给|写)/i,
  ],
  [
    'past',
    /\b(?:did|was(?! ist| soll)|were|had|have (?:i|we)|(?:i|we)['’]ve|mentioned|said|how (?:many|long)|dije|fue|disse|foi|ai-je|j['’]ai|habe ich|hatte)\b|之前|上次|说过|ましたか|でしたか/i,
  ],
];

export function kindOf(question: string): QuestionKind {
  return CUES.find(([, cue]) => cue.test(question))?.[0] ?? 'present';
}

/** In a question that spans a chat these ask for the overview, and are no part of its subject. Folded. */
export const OVERVIEW_WORD =
  /^(?:summar\w+|overview|recap|order|chronolog\w+|timeline|throughout|across|evolved?|progressed|developed|time|discussions?|everything|covered|topics?|resum\w+|orden|ordem|ordre|reihenfolge|zusammen\w*|总结|概括|顺序|要約|まとめ)$/;
